import BridgeClient
import CameraHost
import Pixels
import Posix
import TextureSink

/// Shows every frame of one clip to a worker's live scanner, and reports each code once.
final class ClipScanner {
  /// A file may state any rate. Within these, no timestamp overflows.
  private static let rates: ClosedRange<Double> = 0.01...1000

  /// One of its own, since a live scanner remembers what it has seen.
  private let worker: BlockingWorker = BlockingWorker()
  private let converter: FrameConverter = FrameConverter()
  private let request: ChannelValue
  private var reporter: DetectionReporter = DetectionReporter()
  private var ring: RingWriter?

  init(filter: BarcodeFilter) {
    request = WorkerRequest(serving: [filter]).wire
    var options = ScanOptions(report: .once)
    options.filter = filter
    options.forgetAfterMilliseconds = .max
    reporter.restart(with: options)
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
        let result = try ScanResult(wire: worker.call(.scanFrame, request))
        summary.size = summary.size ?? result.size
        guard let fresh = reporter.report(result) else { continue }
        let evidence = FileScanner.Evidence { try self.colors(of: frame) }
        receive(FileScanner.Finding(place: .frame(number), barcodes: fresh), evidence)
      }
      if number == 0 { summary.faults.append("it holds no frame") }
    } catch {
      summary.faults.append(number == 0 ? "\(error)" : "\(error); the scan ended at frame \(number)")
    }
    if damagedFrames > 0 {
      summary.faults.append("\(damagedFrames) of \(number) frames could not be decoded")
    }
    summary.frameCount = number
    return summary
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

  private func colors(of frame: ClipFrame) throws -> Image {
    switch frame {
    case .pixels(let raw): try StoredFrame(raw).image(turned: .upright, size: raw.size)
    case .jpeg(let bytes): try worker.decode(.holding(Array(bytes)), as: .rgba)
    case .damaged: throw Failure("the frame is damaged")
    }
  }
}
