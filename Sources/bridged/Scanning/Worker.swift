import BarcodeScanner
import BridgeProtocol
import Documents
import Pixels
import Posix
import Sandbox
import TextureSink

/// The child process that decodes. The libraries can abort or hang on any picture, and in here
/// that costs only the picture.
final class Worker {
  /// Enough for the largest picture in RGBA beside its file, its luma and the scanner's copies.
  private static let memoryBytes: Int = 3 << 30
  static let maxFileBytes: Int = 1 << 30

  private let scanner: Scanner = Scanner()
  private let picture: OpenPicture = OpenPicture()
  private var ring: RingReader?

  /// Answers calls on standard input until it closes.
  static func run(reading documents: [DocumentFormat]) throws {
    try CurrentProcess.confine(named: "bridged-worker", memoryBytes: memoryBytes)
    let converters = Charset.loadAll()
    defer { withExtendedLifetime(converters) {} }
    for format in documents { format.load() }
    try Sandbox.enter()
    let worker = Worker()
    try UnixSocket(.standardInput).answerCalls { (try worker.answer($0, descriptors: $1), []) }
  }

  private func answer(_ call: MethodCall, descriptors: [Descriptor]) throws -> MethodResponse {
    let request = try WorkerRequest(wire: call.arguments)
    switch WorkerMethod(rawValue: call.method) {
    case .attach:
      ring = try RingReader(RingAccess(descriptors: descriptors))
      return .success(.null)
    case .scanFrame:
      return .success(scanFrame(for: request)?.wire(for: request) ?? .null)
    case .scanPicture, .explainPicture:
      let explains = call.method == WorkerMethod.explainPicture.rawValue
      return withPage(request.page, of: descriptors.first) {
        try scanPage(of: $0, for: request, explains: explains)
      }
    case .decodePicture:
      return withPage(request.page, of: descriptors.first) { reader in
        let image = try reader.nextPage(as: call.arguments["color"]?.bool == true ? .rgba : .gray)
        try require(descriptors.dropFirst().first, "a file for the pixels").write(image.pixels)
        return ["width": ChannelValue(image.size.width), "height": ChannelValue(image.size.height)]
      }
    case .parseText:
      do throws(MethodError) {
        return .success(try TypedBarcode(parsing: TypedBarcode.text(in: call.arguments)).wire)
      } catch {
        return .error(error)
      }
    case nil:
      return .notImplemented
    }
  }

  private func scanFrame(for request: WorkerRequest) -> ScanResult? {
    ring?.withLatestFrame { frame, pixels -> ScanResult? in
      guard let base = pixels.baseAddress else { return nil }
      let luma = PixelView(base, size: PixelSize(width: frame.width, height: frame.height), format: .gray)
      let found = scanner.scanFrame(
        luma, timestamp: Int(clamping: frame.timestamp.microseconds), for: request.filter,
        lookouts: request.lookouts)
      var result = ScanResult(
        size: luma.size, barcodes: found.barcodes, frame: frame.number, captured: frame.timestamp,
        circumstances: found.circumstances, sceneShift: found.sceneShift, hints: found.hints)
      result.note(found.glimpses, for: request.lookouts)
      return result
    } ?? nil
  }

  /// Lends a reader whose next page is this one.
  private func withPage(_ page: Int, of file: Descriptor?, _ body: (PageReader) throws -> ChannelValue)
    -> MethodResponse
  {
    defer { picture.closeIfFinished() }
    do {
      return .success(try body(picture.reader(of: require(file, "a picture file"), before: page)))
    } catch {
      return .error(MethodError(.badImage, "\(error)"))
    }
  }

  private func scanPage(of reader: PageReader, for request: WorkerRequest, explains: Bool) throws
    -> ChannelValue
  {
    do {
      let image = try reader.nextPage()
      var (barcodes, files) = try image.withView { try scan($0, for: request.filter, explains: explains) }
      if barcodes.isEmpty {
        barcodes = scanner.scanColours(of: reader.lastPageInColour(), for: request.filter)
      }
      if barcodes.isEmpty, let omission = reader.omission { throw omission }
      let size = reader.nominalSize ?? image.size
      let placed = barcodes.map {
        $0.scaled(from: image.size, to: size).placed(onPage: reader.numberAmongSeveral)
      }
      let result = ScanResult(size: size, barcodes: placed)
      return .record([
        "scan": result.wire(for: request), "files": files?.wire, "hasMore": .bool(reader.hasPage),
      ])
    } catch  where reader.hasPage {
      return ["fault": .string("\(error)"), "hasMore": true]
    }
  }

  private func scan(_ luma: PixelView, for filter: BarcodeFilter, explains: Bool) throws
    -> (barcodes: [Barcode], files: ExplanationFiles?)
  {
    guard explains else { return (scanner.scanPicture(luma, for: filter), nil) }
    let (barcodes, explanation) = scanner.explainPicture(luma, for: filter)
    return (barcodes, try ExplanationFiles(explanation, of: luma, formats: filter.formats))
  }
}
