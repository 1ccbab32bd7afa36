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
    let filter = try BarcodeFilter(workerArguments: call.arguments)
    switch WorkerMethod(rawValue: call.method) {
    case .attach:
      ring = try RingReader(RingAccess(descriptors: descriptors))
      return .success(.null)
    case .scanFrame:
      return .success(scanFrame(for: filter)?.wire ?? .null)
    case .scanPicture, .explainPicture:
      do {
        let image = try decode(require(descriptors.first, "a picture file"))
        let explains = call.method == WorkerMethod.explainPicture.rawValue
        return .success(try explains ? explain(image, for: filter) : scan(image, for: filter).wire)
      } catch {
        return .error(MethodError(.badImage, "\(error)"))
      }
    case nil:
      return .notImplemented
    }
  }

  private func scanFrame(for filter: BarcodeFilter) -> ScanResult? {
    ring?.withLatestFrame { frame, pixels -> ScanResult? in
      guard let base = pixels.baseAddress else { return nil }
      let luma = PixelView(base, size: PixelSize(width: frame.width, height: frame.height), format: .gray)
      let found = scanner.scanFrame(
        luma, number: Int(clamping: frame.number), timestamp: Int(clamping: frame.timestamp.microseconds),
        for: filter)
      return ScanResult(
        size: luma.size, barcodes: found.barcodes, frame: frame.number, captured: frame.timestamp,
        lingering: found.lingering)
    } ?? nil
  }

  private func scan(_ image: Image, for filter: BarcodeFilter) -> ScanResult {
    ScanResult(size: image.size, barcodes: image.withView { scanner.scanPicture($0, for: filter) })
  }

  private func explain(_ image: Image, for filter: BarcodeFilter) throws -> ChannelValue {
    try image.withView { luma in
      let (barcodes, explanation) = scanner.explainPicture(luma, for: filter)
      let result = ScanResult(size: image.size, barcodes: barcodes)
      return ["scan": result.wire, "files": try ExplanationFiles(explanation, of: luma).wire]
    }
  }

  private func decode(_ file: Descriptor) throws -> Image {
    let size = try file.status().size
    guard size <= Self.maxFileBytes else {
      throw Failure("the file is larger than \(Self.maxFileBytes >> 30) GiB")
    }
    let room = UnsafeMutableRawBufferPointer(start: fileBytes.take(size), count: size)
    return try Image(
      decoding: UnsafeRawBufferPointer(rebasing: room[..<(try file.read(into: room, at: 0))]))
  }
}
