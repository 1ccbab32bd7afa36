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
  /// The formats to look for. By default, all but full ASCII Code 39.
  public var symbologies: Set<BarcodeFormat> {
    get { filter.formats }
    set { filter.formats = newValue }
  }

  /// The symbologies with the other limits: a part of the image, allowed lengths and a count.
  public var filter: BarcodeFilter

  /// Makes a request for these formats.
  public init(symbologies: Set<BarcodeFormat> = BarcodeFormat.standard) {
    filter = BarcodeFilter(formats: symbologies)
  }

  /// The barcodes in `image`, from the top down.
  /// - Throws: `CancellationError` if the task is cancelled before the scan begins.
  public func perform(on image: Image) async throws -> [BarcodeObservation] {
    try Task.checkCancellation()
    // A scan is one long call, which must not hold a thread of Swift's own pool.
    return await withCheckedContinuation { continuation in
      DispatchQueue.global().async {
        let found = image.converted(to: .gray).withView {
          Scanner().scanPicture($0, for: filter)
        }
        continuation.resume(
          returning: filter.apply(to: found, width: image.size.width, height: image.size.height))
      }
    }
  }

  /// The barcodes in the bytes of a PNG, JPEG, WebP or PNM file.
  /// - Throws: `ImageError` if the file cannot be decoded.
  public func perform(on file: [UInt8]) async throws -> [BarcodeObservation] {
    try await perform(on: Image(decoding: file))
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
