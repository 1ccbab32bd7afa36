import CameraHost
import Pixels

/// A device that one of GStreamer's providers has found.
final class GstDevice {
  let object: GObject
  private let properties: Handle?

  private init(_ object: GObject) {
    self.object = object
    properties = Gst.deviceProperties(object.handle)
  }

  deinit {
    if let properties { Gst.freeStructure(properties) }
  }

  static func all(of provider: GObject) -> [GstDevice] {
    GObject.all(in: Gst.devices(provider.handle)).map(GstDevice.init)
  }

  var displayName: String { String(taking: Gst.deviceName(object.handle)) ?? "" }

  subscript(property: String) -> String? { properties.flatMap { Structure(handle: $0).string(property) } }

  /// Of a range of sizes, the nearest to the default, and the largest, which is a sensor's own.
  var modes: [CameraMode] {
    // Normalizing gives each value of a list an entry of its own.
    guard let caps = Gst.deviceCaps(object.handle).map({ Gst.normalizeCaps($0) }) else { return [] }
    defer { Gst.release(caps) }
    let largest = PixelSize(width: Int(Int32.max), height: Int(Int32.max))
    var modes: [CameraMode] = []
    for index in 0..<Gst.capsSize(caps) {
      for wanted in [CameraSettings().size, largest] {
        let entry = Gst.copyStructure(Gst.capsStructure(caps, index))
        defer { Gst.freeStructure(entry) }
        _ = Gst.fixateInt(entry, "width", Int32(wanted.width))
        _ = Gst.fixateInt(entry, "height", Int32(wanted.height))
        if let mode = Structure(handle: entry).mode, !modes.contains(mode) { modes.append(mode) }
      }
    }
    return modes
  }
}
