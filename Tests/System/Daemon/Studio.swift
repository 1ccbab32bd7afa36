import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

/// A daemon with two cameras, and a client that has started the first without scanning.
///
/// The first shows the label "hello" at 320 × 240, and the second "other" at 240 × 360.
final class Studio {
  let daemon: Daemon
  let client: BridgeClient

  var path: String { daemon.folder["clip.mp4"] }
  var recorders: [ProcessEntry] { daemon.process.children.filter { $0.name == "bridged-record" } }

  init(environment: [String: String] = [:]) throws {
    let folder = try TemporaryFolder()
    let other = Image.sheet(
      width: 240, height: 360, with: [(try Zint.draw("QRCODE", "other", module: 8), 36, 96)])
    let cameras = try [("first.y4m", Label.picture()), ("second.y4m", other)].map { name, picture in
      let header = "W\(picture.size.width) H\(picture.size.height) Cmono XCOLORRANGE=FULL"
      return try folder.write(y4m(header, frames: [picture.pixels]), to: name)
    }
    daemon = try Daemon(cameras: cameras, environment: environment, in: folder)
    client = try daemon.connect()
    try client.startCamera(scan: .off)
  }

  func changeCamera(to name: String) throws {
    var camera = CameraOptions()
    camera.device = daemon.folder[name]
    try client.startCamera(camera, scan: .off)
  }

  /// Waits until the cameras have delivered this many more frames.
  func pass(frames: Int) throws {
    let observer = try daemon.connect()
    let goal = try observer.status().activity.framesCaptured + frames
    try waitUntil("\(frames) frames") {
      sleepThread(for: .milliseconds(20))
      return try observer.status().activity.framesCaptured >= goal
    }
  }

  /// The texts of the codes in a recording, in the order of their first appearance.
  func texts(in path: String) throws -> [String] {
    try daemon.run("scan", "--formats", "qr", path).lines.compactMap {
      $0.split(separator: "\t").dropFirst().first.map(String.init)
    }
  }
}

extension ScanOptions {
  static var off: ScanOptions {
    var options = ScanOptions()
    options.isScanning = false
    return options
  }
}

extension BridgeClient {
  /// Passes over notices until `pick` takes one.
  func firstNotice<Value>(_ pick: (BridgeNotice) -> Value?) throws -> Value {
    try waitFor("a notice") { try nextNotice(timeout: .seconds(1)).flatMap(pick) }
  }

  func recordingEnd() throws -> RecordingSummary {
    try firstNotice { if case .recordingEnded(let summary) = $0 { summary } else { nil } }
  }

  func recordingWarning() throws -> String {
    try firstNotice { if case .recordingWarning(let message) = $0 { message } else { nil } }
  }
}

extension Duration {
  var seconds: Double { self / .seconds(1) }
}

/// Waits until a recording's file holds this many fragments of its tracks.
func waitForFragments(_ count: Int, in path: String) throws {
  try waitUntil("\(count) fragments in \(path)") {
    sleepThread(for: .milliseconds(50))
    return ((try? readFile(path)) ?? []).split(separator: Array("moof".utf8)).count > count
  }
}

/// An environment in which GStreamer has only the plugins with these names.
func gstreamer(limitedTo plugins: [String], in folder: TemporaryFolder) throws -> [String: String] {
  let links = plugins.map { "/usr/lib/*/gstreamer-1.0/libgst\($0).so" }.joined(separator: " ")
  _ = try Program.output(of: ["sh", "-c", "mkdir \"$0\" && ln -s \(links) \"$0\"", folder["plugins"]])
  return ["GST_PLUGIN_SYSTEM_PATH": folder["plugins"], "GST_REGISTRY": folder["registry"]]
}
