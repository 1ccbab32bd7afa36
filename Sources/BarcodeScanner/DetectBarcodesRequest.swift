import BarcodeModel
import Dispatch
@_exported import Pixels

/// A request to find the barcodes in one image.
///
///     var request = DetectBarcodesRequest()
///     request.symbologies = [.qr, .ean13]
///     for observation in try await request.perform(on: Image(decoding: fileBytes)) {
///       print(observation.symbology, observation.payloadString)
///     }
///
/// The decoders run in the calling process. For pictures from strangers, a daemon's `analyzeImage`
/// keeps a fault in a decoding library out of yours.
public struct DetectBarcodesRequest: Sendable {
  /// The formats to look for. By default, `BarcodeFormat.standard`.
  public var symbologies: Set<BarcodeFormat> {
    get { filter.formats }
    set { filter.formats = newValue }
  }

  /// The symbologies with the other limits: a part of the image, allowed lengths, a count and a charset.
  public var filter: BarcodeFilter

  /// Makes a request for these formats.
  public init(symbologies: Set<BarcodeFormat> = BarcodeFormat.standard) {
    filter = BarcodeFilter(formats: symbologies)
  }

  /// The barcodes in `image`, from the top down.
  /// - Throws: `CancellationError` if the task is cancelled before the scan begins.
  public func perform(on image: Image) async throws -> [BarcodeObservation] {
    try await offPool { find(in: image, with: Scanner(), colours: { image }) }
  }

  /// The barcodes in the bytes of a PNG, JPEG, WebP, TIFF, GIF, BMP or PNM file, on all its pages or frames.
  /// - Throws: `ImageError` if the file, or any page of it, cannot be decoded.
  public func perform(on file: [UInt8]) async throws -> [BarcodeObservation] {
    try await offPool { try file.withUnsafeBytes { try find(inPages: PageReader($0)) } }
  }

  /// A scan is one long call, which must not hold a thread of Swift's own pool.
  private func offPool(_ scan: @escaping @Sendable () throws -> [Barcode]) async throws -> [Barcode] {
    try Task.checkCancellation()
    return try await withCheckedThrowingContinuation { continuation in
      DispatchQueue.global().async { continuation.resume(with: Result(catching: scan)) }
    }
  }

  private func find(inPages reader: PageReader) throws(ImageError) -> [Barcode] {
    let scanner = Scanner()
    var barcodes: [Barcode] = []
    while reader.hasPage {
      let found = find(in: try reader.nextPage(), with: scanner, colours: reader.lastPageInColour)
      barcodes += filter.limit(found, after: barcodes.count).map {
        $0.placed(onPage: reader.numberAmongSeveral)
      }
    }
    return barcodes
  }

  private func find(in image: Image, with scanner: Scanner, colours: () -> Image?) -> [Barcode] {
    var found = image.converted(to: .gray).withView { scanner.scanPicture($0, for: filter) }
    if found.isEmpty { found = scanner.scanColours(of: colours(), for: filter) }
    if let charset = filter.charset { found = found.map { $0.transcribed(from: charset) } }
    return filter.apply(to: found, width: image.size.width, height: image.size.height)
  }
}

/// One symbol that a request found.
public typealias BarcodeObservation = Barcode

extension Barcode {
  /// The symbol's format.
  public var symbology: BarcodeFormat { format }
  /// The payload as text.
  public var payloadString: String { text }
  /// The payload's exact bytes.
  public var payloadData: [UInt8] { bytes }
}
