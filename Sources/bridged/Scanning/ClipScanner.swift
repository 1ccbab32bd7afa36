import BridgeClient
import CameraHost
import Items
import Pixels
import Posix
import TextureSink

/// Shows every frame of one clip to a worker's live scanner, and reports its codes as a camera would.
final class ClipScanner {
  /// A file may state any rate. Within these, no timestamp overflows.
  private static let rates: ClosedRange<Double> = 0.01...1000

  /// One of its own, since a live scanner remembers what it has seen.
  private let worker: BlockingWorker = BlockingWorker()
  private let converter: FrameConverter = FrameConverter()
  private var reporter: DetectionReporter<FileScanner.Evidence>
  private var numbers: ItemNumbers = ItemNumbers()
  private var distinctValues: DistinctValues?
  private var ring: RingWriter?

  /// Without `reporting`, each value is reported once.
  init(filter: BarcodeFilter, reporting: ScanOptions?) {
    var options = reporting ?? ScanOptions(report: .once)
    options.filter = filter
    reporter = DetectionReporter(options: options)
    distinctValues = reporting == nil ? DistinctValues() : nil
  }

  /// A damaged frame costs that frame. Other trouble ends the scan, and what was read before it stands.
  func scan(_ clip: any Clip, _ receive: FileScanner.Receiver) -> FileScanner.Summary {
    let rate = min(max(clip.framesPerSecond, Self.rates.lowerBound), Self.rates.upperBound)
    var summary = FileScanner.Summary()
    var number = 0
    var damagedFrames = 0
    do {
      while let frame = try clip.readFrame() {
        let time = Instant(microseconds: 0) + .seconds(Double(number) / rate)
        number += 1
        guard try publish(frame, number: number, at: time) else {
          damagedFrames += 1
          continue
        }
        let request = WorkerRequest(serving: [reporter.options.filter], lookouts: reporter.tracker.lookouts)
        let result = try ScanResult(wire: worker.call(.scanFrame, request.wire), answering: request.lookouts)
        summary.size = summary.size ?? result.size
        numbers.beginFrame()
        let reports = reporter.report(result, of: Self.evidence(of: frame, worker: worker), numbers: &numbers)
        deliver(reports ?? [], to: receive)
      }
      if number == 0 { summary.faults.append("it holds no frame") }
    } catch {
      summary.faults.append(number == 0 ? "\(error)" : "\(error); the scan ended at frame \(number)")
    }
    deliver(reporter.finish(), to: receive)
    if damagedFrames > 0 {
      summary.faults.append("\(damagedFrames) of \(number) frames could not be decoded")
    }
    summary.frameCount = number
    return summary
  }

  /// Each barcode goes with the frame that it was read in, which may be an earlier one.
  private func deliver(
    _ reports: [DetectionReporter<FileScanner.Evidence>.Report], to receive: FileScanner.Receiver
  ) {
    let wanted = reports.filter { distinctValues?.admits($0.barcode, among: reporter.tracker.places) ?? true }
    let byFrame = Dictionary(grouping: wanted) { $0.barcode.sighting?.frame ?? 0 }
    for (number, reports) in byFrame.sorted(by: { $0.key < $1.key }) {
      guard let evidence = reports.first?.frame else { continue }
      receive(FileScanner.Finding(place: .frame(number), barcodes: reports.map(\.barcode)), evidence)
    }
  }

  /// Puts the frame's luma in the worker's ring. False if the frame is damaged.
  private func publish(_ frame: ClipFrame, number: Int, at time: Instant) throws -> Bool {
    func write(_ raw: RawFrame) throws {
      let size = raw.size
      let info = FrameInfo(number: UInt64(number), timestamp: time, width: size.width, height: size.height)
      try attachedRing(for: size).write(info) { slot in
        try converter.convert(raw, luma: PixelView(slot, size: size, format: .gray), rgba: nil)
      }
    }
    do {
      switch frame {
      case .pixels(let raw): try write(raw)
      case .jpeg(let bytes):
        try worker.decode(.holding(Array(bytes)), as: .gray).withView { try write(RawFrame($0)) }
      case .damaged: return false
      }
      return true
    } catch  where error is ImageError || error is MethodError {
      return false
    }
  }

  private func attachedRing(for size: PixelSize) throws -> RingWriter {
    if let ring, ring.fits(width: size.width, height: size.height) { return ring }
    let larger = try RingWriter(
      width: size.width, height: size.height, bytesPerPixel: PixelFormat.gray.rawValue)
    _ = try worker.call(.attach, descriptors: larger.addReader().descriptors)
    ring = larger
    return larger
  }

  /// It holds a copy, since the clip reuses the frame's memory.
  private static func evidence(of frame: ClipFrame, worker: BlockingWorker) -> FileScanner.Evidence? {
    switch frame {
    case .pixels(let raw):
      let stored = StoredFrame(raw)
      return FileScanner.Evidence { try stored.image(turned: .upright, size: stored.size) }
    case .jpeg(let bytes):
      let file = Array(bytes)
      return FileScanner.Evidence { try worker.decode(.holding(file), as: .rgba) }
    case .damaged: return nil
    }
  }
}
