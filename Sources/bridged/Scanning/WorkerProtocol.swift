import BridgeProtocol
import Pixels
import Posix

/// What the daemon asks of a worker, over the same frames and codec as its own socket.
enum WorkerMethod: String {
  /// Carries the descriptors of a luma ring.
  case attach
  /// Takes a filter's `workerArguments`, and scans the ring's newest frame.
  case scanFrame
  /// Takes a filter's `workerArguments`, and carries the descriptor of a picture file.
  case scanPicture
  /// The same, but gives the result under `scan`, and what `--explain` saves under `files`.
  case explainPicture

  static let channel: String = "bridged/worker"
}

/// What a worker found in one frame or picture.
struct ScanResult {
  var size: PixelSize
  var barcodes: [Barcode]
  /// Both are 0 for a picture.
  var frame: UInt64 = 0
  var captured: Instant = Instant(microseconds: 0)
  /// Codes of earlier frames that did not read in this one, but whose place still shows a symbol.
  var lingering: [Barcode] = []
  /// False while a new worker may not yet have found the codes in view. The daemon sets it.
  var isConclusive: Bool = true
  /// The likely codes that stay unread.
  var hints: [ScanHint] = []
  /// Filled in as the result arrives from the worker.
  var contents: ParsedContents = ParsedContents()

  func barcodes(passing filter: BarcodeFilter) -> [Barcode] {
    filter.apply(to: barcodes, width: size.width, height: size.height)
  }

  var wire: ChannelValue {
    [
      "width": ChannelValue(size.width), "height": ChannelValue(size.height), "barcodes": barcodes.wire,
      "frame": .int(Int64(clamping: frame)), "captured": .int(captured.microseconds),
      "lingering": .list(lingering.map { $0.wire(content: nil) }), "hints": hints.wire,
      "respellings": ParsedContents.respellings(of: barcodes).wire,
    ]
  }
}

extension ScanResult {
  init(wire: ChannelValue) throws(ConnectionError) {
    func count(_ key: String) throws(ConnectionError) -> Int {
      try require(wire[key]?.int.map { max(0, $0) }, key)
    }
    var contents = ParsedContents()
    let barcodes = try contents.read(wire["barcodes"] ?? .null)
    try contents.read(wire["respellings"] ?? .null)
    try self.init(
      size: PixelSize(width: count("width"), height: count("height")),
      barcodes: barcodes,
      frame: UInt64(count("frame")), captured: Instant(microseconds: Int64(count("captured"))),
      lingering: [Barcode](wire: wire["lingering"] ?? .null), hints: [ScanHint](wire: wire["hints"] ?? .null),
      contents: contents)
  }
}

/// Starts `bridged worker`, and returns it with the socket that it reads.
func spawnWorker() throws(SystemError) -> (process: ChildProcess, socket: UnixSocket) {
  let (ours, theirs) = try UnixSocket.pair()
  // The decoders flood stderr, so it goes nowhere; a crash report there would only delay the restart.
  let environment = CurrentProcess.environment.merging(["SWIFT_BACKTRACE": "enable=no"]) { $1 }
  let process = try ChildProcess(
    CurrentProcess.executable, arguments: ["bridged", "worker"], environment: environment,
    input: theirs.descriptor)
  return (process, ours)
}

/// The longest that a worker may take over one picture.
let pictureTimeLimit: Duration = .seconds(60)

extension Descriptor {
  /// A file in memory, in which a picture travels to a worker.
  static func holding(_ picture: [UInt8]) throws(SystemError) -> Descriptor {
    let file = try memoryFile(named: "bridged-picture")
    try file.write(picture)
    return file
  }
}
