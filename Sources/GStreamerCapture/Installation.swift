import CameraHost
import Posix

/// Loads the machine's own GStreamer. A process does that once, in one of two ways.
enum Installation {
  private static let libraries: [String] = [
    "libgstreamer-1.0.so.0", "libgstapp-1.0.so.0", "libgstvideo-1.0.so.0",
  ]
  /// What a device's pipeline needs beside its source. The converter's plugin was renamed in 1.22.
  private static let pipelinePlugins: [String] = ["coreelements", "app", "videoconvertscale", "videoconvert"]

  /// With every plugin, as decoding needs.
  static func loadAll(needing parts: [GStreamerPart]) throws(CameraError) {
    guard libraries.allSatisfy(SharedLibrary.load) else { throw .lacking(parts) }
    try initialize()
    let missing = parts.filter { !has($0) }
    guard missing.isEmpty else { throw .lacking(missing) }
  }

  /// With a provider's few plugins alone. Reading all of them takes seconds the first time, and
  /// opens every V4L2 node, so one hung webcam would hide the other cameras.
  static func load(_ provider: DeviceProvider) throws(CameraError) {
    guard libraries.allSatisfy(SharedLibrary.load) else { throw .lacking([.base, provider.part]) }
    guard let source = path(ofPlugin: provider.rawValue) else { throw .lacking([provider.part]) }
    CurrentProcess.setVariable("GST_REGISTRY_DISABLE", to: "yes")
    try initialize()
    for plugin in [source] + pipelinePlugins.compactMap(path(ofPlugin:)) {
      do {
        _ = try GLibError.check { Gst.loadPlugin(plugin, $0) }
      } catch {
        throw .failed(error.message)
      }
    }
  }

  static func has(_ part: GStreamerPart) -> Bool { part.elements.contains(where: has(element:)) }

  static func has(element: String) -> Bool { GObject(Gst.findFactory(element)) != nil }

  private static func initialize() throws(CameraError) {
    do {
      _ = try GLibError.check { Gst.initialize(nil, nil, $0) }
    } catch {
      throw .failed("GStreamer does not start: \(error.message)")
    }
  }

  /// Looks where GStreamer would: in the user's folders, then in the system's.
  private static func path(ofPlugin name: String) -> String? {
    let environment = CurrentProcess.environment
    func folders(_ variable: String) -> [String]? {
      (environment[variable + "_1_0"] ?? environment[variable])?.split(separator: ":").map(String.init)
    }
    let library = SharedLibrary.path(ofSymbol: "gst_init_check") ?? ""
    let system = folders("GST_PLUGIN_SYSTEM_PATH") ?? [FileSystem.parent(of: library) + "/gstreamer-1.0"]
    let candidates = ((folders("GST_PLUGIN_PATH") ?? []) + system).map { "\($0)/libgst\(name).so" }
    return candidates.first { (try? FileSystem.status($0)) != nil }
  }
}
