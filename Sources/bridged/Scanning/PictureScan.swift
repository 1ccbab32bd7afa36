import BridgeProtocol
import Pixels

/// The scan of one picture file, which a worker is asked for a page at a time. Each call must carry the
/// file's descriptor, and any worker can answer it.
struct PictureScan {
  struct Page {
    /// Counts from 1.
    let number: Int
    let result: ScanResult
    /// Those that pass the filter.
    let barcodes: [Barcode]
    let explanation: ExplanationFiles?
  }

  /// What all pages together may hold, so that the list fits in one reply.
  private static let maxFound: (codes: Int, payloadBytes: Int) = (BarcodeFilter.barcodeLimit, 4 << 20)
  private static let maxFaultsNamed: Int = 5

  /// Of all pages so far, those that pass the filter.
  private(set) var barcodes: [Barcode] = []
  /// The same, as a client gets them.
  private(set) var wireBarcodes: [ChannelValue] = []
  /// Of the first page that could be decoded.
  private(set) var size: PixelSize?
  /// The pages met so far, damaged ones included.
  private(set) var pageCount: Int = 0

  private let filter: BarcodeFilter
  private let method: WorkerMethod
  private var faults: [String] = []
  private var isFinished: Bool = false
  private var payloadBytes: Int = 0

  init(filter: BarcodeFilter, explains: Bool = false) {
    self.filter = filter
    method = explains ? .explainPicture : .scanPicture
  }

  /// Nil once the scan is over.
  var nextCall: MethodCall? {
    isFinished ? nil : MethodCall(method.rawValue, WorkerRequest(serving: [filter], page: pageCount + 1).wire)
  }

  /// Why the file, or some of its pages, could not be read.
  var fault: String? {
    guard !faults.isEmpty else { return nil }
    let unnamed = faults.count - Self.maxFaultsNamed
    let rest: [String] = unnamed > 0 ? ["and \(unnamed) more"] : []
    return (faults.prefix(Self.maxFaultsNamed) + rest).joined(separator: "; ")
  }

  /// Takes the answer to `nextCall`. Nil for a page that could not be read.
  @discardableResult
  mutating func take(_ response: MethodResponse) -> Page? {
    pageCount += 1
    isFinished = true
    do {
      let reply = try response.result(of: method.rawValue)
      // A worker refuses the page after the last that is allowed, but is not trusted to.
      isFinished = reply["hasMore"]?.bool != true || pageCount > PageReader.maxPages
      if let fault = reply["fault"]?.string { throw Failure(fault) }
      return try add(
        ScanResult(wire: reply["scan"] ?? .null), reply["files"].map(ExplanationFiles.init(wire:)))
    } catch {
      note((error as? MethodError)?.message ?? "\(error)")
      return nil
    }
  }

  /// Ends the scan, as the worker did not answer `nextCall`.
  mutating func abandon(because death: WorkerHandle.Death) {
    pageCount += 1
    isFinished = true
    note(
      pageCount == 1
        ? "the decoder \(death) on this picture" : "the decoder \(death), and no later page was read")
  }

  private mutating func add(_ result: ScanResult, _ explanation: ExplanationFiles?) throws -> Page {
    let found = filter.limit(result.barcodes(passing: filter), after: barcodes.count)
    payloadBytes += found.reduce(0) { $0 + $1.bytes.count }
    guard barcodes.count + found.count <= Self.maxFound.codes, payloadBytes <= Self.maxFound.payloadBytes
    else {
      isFinished = true
      throw Failure(
        "the file has over \(Self.maxFound.codes) codes, or \(Self.maxFound.payloadBytes >> 20) MiB in them; split it"
      )
    }
    size = size ?? result.size
    barcodes += found
    wireBarcodes += result.contents.wire(of: found).list ?? []
    return Page(number: pageCount, result: result, barcodes: found, explanation: explanation)
  }

  private mutating func note(_ fault: String) {
    let isOnlyPage = pageCount == 1 && isFinished
    faults.append(isOnlyPage ? fault : "page \(pageCount): \(fault)")
  }
}
