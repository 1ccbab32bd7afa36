import BarcodeScanner
import BridgeProtocol
import Pixels
import Posix
import TextureSink

/// The child process that decodes. The libraries can abort or hang on any picture, and in here
/// that costs only the picture.
final class Worker {
  /// Enough for the largest picture in RGBA beside its file, its luma and the scanner's copies.
  private static let memoryBytes: Int = 3 << 30
  static let maxFileBytes: Int = 1 << 30

  private let scanner: Scanner = Scanner()
  private let fileBytes: Scratch<UInt8> = Scratch()
  private var ring: RingReader?

  /// Answers calls on standard input until it closes.
  static func run() throws {
    try CurrentProcess.confine(named: "bridged-worker", memoryBytes: memoryBytes)
    let socket = UnixSocket(.standardInput)
    let worker = Worker()
    var decoder = FrameDecoder()
    var buffer = [UInt8](repeating: 0, count: 4096)
    var descriptors: [Descriptor] = []
    while let count = try socket.receive(into: &buffer, descriptors: &descriptors, waits: true), count > 0 {
      decoder.append(buffer[..<count])
      while case .message(let id, _, let payload) = try decoder.next() {
        let response = try worker.answer(codec.decodeCall(payload), descriptors: descriptors)
        descriptors = []
        try socket.sendAll(Frame.reply(id: id, payload: codec.encode(response)).encoded())
      }
    }
  }

  private func answer(_ call: MethodCall, descriptors: [Descriptor]) throws -> MethodResponse {
    let formats = Set(
      call.arguments["formats"]?.list?.compactMap { $0.string.flatMap(BarcodeFormat.init(rawValue:)) } ?? [])
    switch WorkerMethod(rawValue: call.method) {
    case .attach:
      ring = try RingReader(RingAccess(descriptors: descriptors))
      return .success(.null)
    case .scanFrame:
      return .success(scanFrame(for: formats)?.wire ?? .null)
    case .scanPicture:
      do {
        return .success(try scanPicture(require(descriptors.first, "a picture file"), for: formats).wire)
      } catch {
        return .error(MethodError(.badImage, "\(error)"))
      }
    case nil:
      return .notImplemented
    }
  }

  private func scanFrame(for formats: Set<BarcodeFormat>) -> ScanResult? {
    ring?.withLatestFrame { frame, pixels -> ScanResult? in
      guard let base = pixels.baseAddress else { return nil }
      let luma = PixelView(base, size: PixelSize(width: frame.width, height: frame.height), format: .gray)
      let barcodes = scanner.scanFrame(
        luma, number: Int(clamping: frame.number), timestamp: Int(clamping: frame.timestamp.microseconds),
        for: formats)
      return ScanResult(size: luma.size, barcodes: barcodes, frame: frame.number, captured: frame.timestamp)
    } ?? nil
  }

  private func scanPicture(_ file: Descriptor, for formats: Set<BarcodeFormat>) throws -> ScanResult {
    let size = try file.status().size
    guard size <= Self.maxFileBytes else {
      throw Failure("the file is larger than \(Self.maxFileBytes >> 30) GiB")
    }
    let room = UnsafeMutableRawBufferPointer(start: fileBytes.take(size), count: size)
    let image = try Image(
      decoding: UnsafeRawBufferPointer(rebasing: room[..<(try file.read(into: room, at: 0))]))
    return ScanResult(size: image.size, barcodes: image.withView { scanner.scanPicture($0, for: formats) })
  }
}
