import CameraHost
import Sandbox

/// Confines a process that is to decode a video file, which may be a stranger's. It can then open no file
/// and reach no server, so a playlist or a reference in the video leads nowhere.
enum VideoSandbox {
  /// Words in the class of an element that needs a device or the network.
  private static let outwardKinds: Set<Substring> = ["Hardware", "Adaptive", "Network"]

  /// Whether this machine decodes H.264 only in hardware, which cannot be reached from the sandbox.
  static var lacksSoftwareDecoder: Bool {
    let decoders = GStreamerPart.h264.elements.compactMap { GObject(Gst.findFactory($0)) }
    return !decoders.isEmpty && decoders.allSatisfy { kinds(of: $0).contains("Hardware") }
  }

  /// Call it before any of the file is read. What the file needs is not yet known, and no plugin can be
  /// loaded afterwards, so this loads all that a video may need.
  static func enter() throws(CameraError) {
    _ = GObject(Gst.loadPluginNamed("typefindfunctions"))
    for factory in GObject.all(in: Gst.factories(Gst.decodingFactories, Gst.marginalRank))
    where isWanted(factory) {
      _ = GObject(Gst.loadFeature(factory.handle))
    }
    do {
      try Sandbox.enter(for: .video)
    } catch {
      throw .failed("\(error)")
    }
  }

  private static func isWanted(_ factory: GObject) -> Bool {
    let kinds = kinds(of: factory)
    guard kinds.isDisjoint(with: outwardKinds) else { return false }
    return kinds.contains("Demuxer") || kinds.contains("Video") || kinds.contains("Image")
  }

  /// The words of a class such as "Codec/Decoder/Video".
  private static func kinds(of factory: GObject) -> Set<Substring> {
    Set(Gst.metadata(factory.handle, "klass").map { String(cString: $0).split(separator: "/") } ?? [])
  }
}
