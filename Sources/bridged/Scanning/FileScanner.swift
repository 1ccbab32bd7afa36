import BridgeClient
import CameraHost
import Pixels
import Posix

/// Scans pictures and clips with no daemon. Only workers decode them.
final class FileScanner {
  /// The codes of a picture or of one of its pages, or those that are first read in one frame of a clip.
  struct Finding: Sendable {
    enum Place: Sendable {
      case wholePicture
      case page(Int)
      case frame(Int)

      var isFrame: Bool {
        if case .frame = self { true } else { false }
      }

      /// Such as "page 2".
      var name: String? {
        switch self {
        case .wholePicture: nil
        case .page(let number): "page \(number)"
        case .frame(let number): "frame \(number)"
        }
      }
    }

    let place: Place
    let barcodes: [Barcode]
  }

  /// What can be saved of a finding. It is valid only during the call that gets it.
  struct Evidence {
    var explanation: ExplanationFiles?
    /// The size in which the corners are given, if that may not be the size of the picture.
    var nominalSize: PixelSize?
    let decodeColors: () throws -> Image
  }

  struct Summary: Sendable {
    /// Of the first page or frame. Nil if none could be decoded.
    var size: PixelSize?
    /// Nil for a picture of one page, and for a clip.
    var pageCount: Int?
    /// Nil for a picture.
    var frameCount: Int?
    /// Why the file, or a part of it, could not be read.
    var faults: [String] = []
  }

  typealias Receiver = (Finding, Evidence) -> Void

  private let filter: BarcodeFilter
  /// How a clip's codes are reported. Nil gives each value once.
  private let reporting: ScanOptions?
  private let explains: Bool
  private let worker: BlockingWorker = BlockingWorker()
  /// Apart, because a worker that goes back a page has to decode a GIF from its start.
  private let colorWorker: BlockingWorker = BlockingWorker()

  init(filter: BarcodeFilter, reporting: ScanOptions? = nil, explains: Bool = false) {
    self.reporting = reporting
    self.filter = filter
    self.explains = explains
  }

  /// "-" is standard input.
  func scan(_ path: String, _ receive: Receiver) -> Summary {
    do {
      let file = try Self.open(path)
      defer { withExtendedLifetime(file) {} }
      guard case .clip(let format) = try InputKind(of: file, named: path) else {
        return try scanPicture(file, receive)
      }
      var summary = try ClipScanner(filter: filter, reporting: reporting).scan(
        format.open(file, path: path), receive)
      summary.faults = summary.faults.map { Self.withoutName(path, $0) }
      return summary
    } catch let error as SystemError {
      let isMisnamed = error.code == .notFound && path.contains("\u{fffd}")
      return Summary(faults: [isMisnamed ? "its name is not UTF-8; rename it" : error.code.description])
    } catch {
      return Summary(faults: [Self.withoutName(path, "\(error)")])
    }
  }

  func scanPicture(_ file: Descriptor, _ receive: Receiver) throws -> Summary {
    try worker.prepare(for: file)
    var scan = PictureScan(filter: filter, explains: explains)
    while let call = scan.nextCall {
      do {
        guard let page = scan.take(try worker.send(call, descriptors: [file])) else { continue }
        let isOnlyPage = page.number == 1 && scan.nextCall == nil
        let evidence = Evidence(explanation: page.explanation, nominalSize: page.result.size) {
          [colorWorker] in
          try colorWorker.decode(file, page: page.number, as: .rgba)
        }
        receive(
          Finding(place: isOnlyPage ? .wholePicture : .page(page.number), barcodes: page.barcodes), evidence)
      } catch let lost as BlockingWorker.Lost {
        scan.abandon(because: lost.death)
      }
    }
    return Summary(
      size: scan.size, pageCount: scan.pageCount > 1 ? scan.pageCount : nil,
      faults: scan.fault.map { [$0] } ?? [])
  }

  private static func open(_ path: String) throws -> Descriptor {
    let file = path == "-" ? Descriptor.standardInput : try Descriptor.open(path)
    if path != "-", try file.status().kind == .regular { return file }
    // Files are read by offset, which a pipe does not allow.
    return try .holding(file.readToEnd(limit: Worker.maxFileBytes))
  }

  /// A clip's errors begin with its path, which `scan` prints by itself.
  private static func withoutName(_ path: String, _ message: String) -> String {
    String(message.trimmingPrefix(path + ": "))
  }
}
