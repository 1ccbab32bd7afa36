// swift-format-ignore-file
// Written by generate.py from the release. It is compiled and never run. Do not edit it.
import BarcodeScanner
let alias3: BarcodeObservation.Type = (Barcode).self
let type4: any (Swift.Sendable).Type = DetectBarcodesRequest.self
let type13: any (Swift.Equatable & Swift.Sendable).Type = Image.self
let type27: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Error & Swift.Sendable).Type = ImageError.self
let type39: any (Swift.Equatable & Swift.Sendable).Type = Orientation.self
let type40: any (Swift.CaseIterable & Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = Orientation.Rotation.self
let type54: any (Swift.Equatable & Swift.Hashable & Swift.RawRepresentable & Swift.Sendable).Type = PixelFormat.self
let type58: any (Swift.CustomStringConvertible & Swift.Equatable & Swift.Hashable & Swift.Sendable).Type = PixelSize.self
let type79: any (Swift.Equatable & Swift.Sendable).Type = RawFrame.Colorimetry.self
let type80: any (Swift.CaseIterable & Swift.Equatable & Swift.Hashable & Swift.Sendable).Type = RawFrame.Colorimetry.Matrix.self
let type87: any (Swift.CaseIterable & Swift.Equatable & Swift.Hashable & Swift.Sendable).Type = RawFrame.Encoding.self
extension Barcode {
  func useBarcodeScannerValues() {
    let _: KeyPath<Barcode, [UInt8]> = \.payloadData
    let _: KeyPath<Barcode, String> = \.payloadString
    let _: KeyPath<Barcode, BarcodeFormat> = \.symbology
  }
}
extension DetectBarcodesRequest {
  func useBarcodeScannerValues() {
    let _: WritableKeyPath<DetectBarcodesRequest, BarcodeFilter> = \.filter
    let _: WritableKeyPath<DetectBarcodesRequest, Set<BarcodeFormat>> = \.symbologies
  }
  static func use0(_ a0: Set<BarcodeFormat>) -> DetectBarcodesRequest { DetectBarcodesRequest(symbologies: a0) }
  static func use0Short() -> DetectBarcodesRequest { DetectBarcodesRequest() }
  func use1(_ a0: [UInt8]) async throws -> [BarcodeObservation] { try await self.perform(on: a0) }
  func use2(_ a0: Image) async throws -> [BarcodeObservation] { try await self.perform(on: a0) }
}
extension FrameConverter {
  func use0(_ a0: RawFrame, _ a1: PixelView, _ a2: PixelView?) throws(ImageError) { try self.convert(a0, luma: a1, rgba: a2) }
  static func use1() -> FrameConverter { FrameConverter() }
}
extension Image {
  func useBarcodeScannerValues() {
    let _: KeyPath<Image, PixelFormat> = \.format
    let _: Int = Image.maxPixels
    let _: KeyPath<Image, [UInt8]> = \.pixels
    let _: KeyPath<Image, PixelSize> = \.size
  }
  static func use0(_ a0: PixelSize) throws(ImageError) { try self.check(a0) }
  func use1(_ a0: PixelFormat) -> Image { self.converted(to: a0) }
  static func use2(_ a0: UnsafeRawBufferPointer, _ a1: PixelFormat) throws(ImageError) -> Image { try Image(decoding: a0, as: a1) }
  static func use2Short(_ a0: UnsafeRawBufferPointer) throws(ImageError) -> Image { try Image(decoding: a0) }
  static func use3(_ a0: [UInt8], _ a1: PixelFormat) throws(ImageError) -> Image { try Image(decoding: a0, as: a1) }
  static func use3Short(_ a0: [UInt8]) throws(ImageError) -> Image { try Image(decoding: a0) }
  static func use4<Failure>(_ a0: PixelSize, _ a1: PixelFormat, _ a2: (PixelView) throws(Failure) -> Void) throws(Failure) -> Image where Failure : Error { try Image(size: a0, format: a1, draw: a2) }
  static func use5(_ a0: PixelSize, _ a1: PixelFormat, _ a2: [UInt8]) throws(ImageError) -> Image { try Image(size: a0, format: a1, pixels: a2) }
  func use6(_ a0: Orientation) -> Image { self.turned(a0) }
  mutating func use7<Failure>(_ a0: (PixelView) throws(Failure) -> Void) throws(Failure) where Failure : Error { try self.withMutableView(a0) }
  func use8<Result, Failure>(_ a0: (PixelView) throws(Failure) -> Result) throws(Failure) -> Result where Failure : Error { try self.withView(a0) }
}
extension ImageError {
  func useBarcodeScannerValues() {
    let _: (String) -> ImageError = ImageError.damaged(_:)
    let _: KeyPath<ImageError, String> = \.description
    let _: (PixelSize) -> ImageError = ImageError.tooLarge(_:)
    let _: (String?) -> ImageError = ImageError.unsupportedFormat(_:)
    switch self { case .damaged, .tooLarge, .unsupportedFormat: break }
  }
}
extension JPEGDecoder {
  static func use0() -> JPEGDecoder { JPEGDecoder() }
  func use1(_ a0: UnsafeRawBufferPointer) throws(ImageError) -> PixelSize { try self.size(of: a0) }
}
extension JPEGSegments {
  func useBarcodeScannerValues() {
    let _: KeyPath<JPEGSegments, Int?> = \.length
    let _: KeyPath<JPEGSegments, Bool> = \.ranOut
  }
  static func use0(_ a0: UnsafeRawBufferPointer) -> JPEGSegments { JPEGSegments(a0) }
}
extension Orientation {
  func useBarcodeScannerValues() {
    let _: WritableKeyPath<Orientation, Bool> = \.isMirrored
    let _: WritableKeyPath<Orientation, Orientation.Rotation> = \.rotation
    let _: Orientation = Orientation.upright
  }
  func use0(_ a0: PixelSize) -> PixelSize { self.applied(to: a0) }
  func use1(_ a0: PixelView, _ a1: PixelView) { self.apply(a0, to: a1) }
  static func use2(_ a0: Orientation.Rotation, _ a1: Bool) -> Orientation { Orientation(rotation: a0, isMirrored: a1) }
  static func use2Short() -> Orientation { Orientation() }
}
extension Orientation.Rotation {
  func useBarcodeScannerValues() {
    let _: Orientation.Rotation = .half
    let _: Orientation.Rotation = .none
    let _: Orientation.Rotation = .quarter
    let _: Orientation.Rotation = .threeQuarters
    switch self { case .half, .none, .quarter, .threeQuarters: break }
  }
  static func use0(_ a0: Int) -> Orientation.Rotation? { Orientation.Rotation(rawValue: a0) }
}
extension PNG {
  static func use0(_ a0: Image) throws(ImageError) -> [UInt8] { try self.encode(a0) }
}
extension PixelFormat {
  func useBarcodeScannerValues() {
    let _: PixelFormat = .gray
    let _: PixelFormat = .rgba
    switch self { case .gray, .rgba: break }
  }
  static func use0(_ a0: Int) -> PixelFormat? { PixelFormat(rawValue: a0) }
}
extension PixelSize {
  func useBarcodeScannerValues() {
    let _: KeyPath<PixelSize, Int> = \.area
    let _: KeyPath<PixelSize, String> = \.description
    let _: WritableKeyPath<PixelSize, Int> = \.height
    let _: WritableKeyPath<PixelSize, Int> = \.width
  }
  static func use0(_ a0: Int, _ a1: Int) -> PixelSize { PixelSize(width: a0, height: a1) }
}
extension PixelView {
  func useBarcodeScannerValues() {
    let _: KeyPath<PixelView, UnsafeMutablePointer<UInt8>> = \.base
    let _: KeyPath<PixelView, PixelFormat> = \.format
    let _: KeyPath<PixelView, Int> = \.height
    let _: KeyPath<PixelView, PixelSize> = \.size
    let _: KeyPath<PixelView, Int> = \.stride
    let _: KeyPath<PixelView, Int> = \.width
  }
  func use0(_ a0: PixelView) { self.copy(to: a0) }
  func use1(_ a0: Range<Int>, _ a1: Range<Int>) -> PixelView { self.cropped(x: a0, y: a1) }
  func use2(_ a0: UInt8) { self.fill(a0) }
  func use3(_ a0: PixelView) { self.halve(into: a0) }
  static func use4(_ a0: UnsafePointer<UInt8>, _ a1: PixelSize, _ a2: PixelFormat, _ a3: Int?) -> PixelView { PixelView(a0, size: a1, format: a2, stride: a3) }
  static func use4Short(_ a0: UnsafePointer<UInt8>, _ a1: PixelSize, _ a2: PixelFormat) -> PixelView { PixelView(a0, size: a1, format: a2) }
  func use5(_ a0: [SIMD2<Float>]) { self.outline(a0) }
  func use6(_ a0: Int) -> UnsafeMutablePointer<UInt8> { self.row(a0) }
}
extension RawFrame {
  func useBarcodeScannerValues() {
    let _: KeyPath<RawFrame, RawFrame.Colorimetry> = \.colorimetry
    let _: KeyPath<RawFrame, RawFrame.Encoding> = \.encoding
    let _: KeyPath<RawFrame, PixelSize> = \.size
  }
  static func use0(_ a0: PixelView) -> RawFrame { RawFrame(a0) }
  static func use1(_ a0: RawFrame.Encoding, _ a1: PixelSize, _ a2: RawFrame.Colorimetry, _ a3: UnsafeRawBufferPointer, _ a4: Int?) -> RawFrame { RawFrame(a0, size: a1, colorimetry: a2, bytes: a3, stride: a4) }
  static func use1Short(_ a0: RawFrame.Encoding, _ a1: PixelSize, _ a2: UnsafeRawBufferPointer) -> RawFrame { RawFrame(a0, size: a1, bytes: a2) }
  static func use2(_ a0: RawFrame.Encoding, _ a1: PixelSize, _ a2: RawFrame.Colorimetry, _ a3: (Int) -> RawFrame.Plane) -> RawFrame { RawFrame(a0, size: a1, colorimetry: a2, plane: a3) }
}
extension RawFrame.Colorimetry {
  func useBarcodeScannerValues() {
    let _: WritableKeyPath<RawFrame.Colorimetry, Bool> = \.isFullRange
    let _: WritableKeyPath<RawFrame.Colorimetry, RawFrame.Colorimetry.Matrix> = \.matrix
  }
  static func use0(_ a0: RawFrame.Colorimetry.Matrix, _ a1: Bool) -> RawFrame.Colorimetry { RawFrame.Colorimetry(matrix: a0, isFullRange: a1) }
  static func use0Short() -> RawFrame.Colorimetry { RawFrame.Colorimetry() }
}
extension RawFrame.Colorimetry.Matrix {
  func useBarcodeScannerValues() {
    let _: RawFrame.Colorimetry.Matrix = .bt2020
    let _: RawFrame.Colorimetry.Matrix = .bt601
    let _: RawFrame.Colorimetry.Matrix = .bt709
    switch self { case .bt2020, .bt601, .bt709: break }
  }
}
extension RawFrame.Encoding {
  func useBarcodeScannerValues() {
    let _: RawFrame.Encoding = .bgr
    let _: RawFrame.Encoding = .gray
    let _: RawFrame.Encoding = .jpeg
    let _: RawFrame.Encoding = .nv12
    let _: KeyPath<RawFrame.Encoding, Int> = \.planeCount
    let _: RawFrame.Encoding = .rgb
    let _: RawFrame.Encoding = .rgba
    let _: RawFrame.Encoding = .uyvy
    let _: RawFrame.Encoding = .yuv420
    let _: RawFrame.Encoding = .yuv422
    let _: RawFrame.Encoding = .yuv444
    let _: RawFrame.Encoding = .yuyv
    switch self { case .bgr, .gray, .jpeg, .nv12, .rgb, .rgba, .uyvy, .yuv420, .yuv422, .yuv444, .yuyv: break }
  }
  func use0(_ a0: PixelSize) -> Int { self.byteCount(for: a0) }
}
extension RawFrame.Plane {
  func useBarcodeScannerValues() {
    let _: WritableKeyPath<RawFrame.Plane, UnsafeRawBufferPointer> = \.bytes
    let _: WritableKeyPath<RawFrame.Plane, Int> = \.stride
  }
  static func use0(_ a0: UnsafeRawBufferPointer, _ a1: Int) -> RawFrame.Plane { RawFrame.Plane(a0, stride: a1) }
}
extension Scratch {
  static func use0() -> Scratch { Scratch() }
  func use1(_ a0: Int) -> UnsafeMutablePointer<Element> { self.take(a0) }
  func use2(_ a0: PixelSize, _ a1: PixelFormat) -> PixelView where Element == UInt8 { self.view(a0, a1) }
  func use2Short(_ a0: PixelSize) -> PixelView where Element == UInt8 { self.view(a0) }
}
