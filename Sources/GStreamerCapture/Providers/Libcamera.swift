import CameraHost

/// libcamera, through its GStreamer plugin. Its own ABI changes with every release, and the plugin's does not.
enum Libcamera {
  /// Version 0.8 has shortened the names.
  private static let facings: [String: CameraDescription.Facing] = [
    "CameraLocationFront": .front, "CameraLocationBack": .back, "Front": .front, "Back": .back,
  ]

  static func devices() -> [ProvidedDevice] {
    guard let provider = GObject(Gst.provider("libcameraprovider")) else { return [] }
    return GstDevice.all(of: provider).map { device in
      let name = device.displayName
      return ProvidedDevice(
        name: name, label: device["api.libcamera.Model"] ?? name,
        facing: facings[device["api.libcamera.Location"] ?? ""] ?? .external, modes: device.modes,
        hardware: DeviceProvider.libcamera.idPrefix + name)
    }
  }

  /// `libcamerasrc` has a property for every control that there is. When it takes hold of a camera, it
  /// forgets the values of those that the camera lacks, which is the only way that it tells.
  static func supported(_ properties: [String], by camera: String) throws(CameraError) -> [String] {
    guard Installation.has(.base) else { throw .lacking([.base]) }
    let bin = try Pipeline.parse("libcamerasrc name=\(Pipeline.sourceName) ! fakesink")
    guard let source = GObject(Gst.elementNamed(bin.handle, Pipeline.sourceName)) else { return [] }
    source.set("camera-name", toString: camera)
    let blanks = properties.map(source.text)
    // Every kind of property takes this, and none has it while unset. No frame is requested with it.
    for property in properties { source.set(property, parsing: "1") }
    defer { bin.setState(.null) }
    // On a failure, going back to null would empty the bus, so the error is read first.
    guard bin.setState(.ready) != .failure else {
      throw try FaultReader(bin, origin: .device).next() ?? .failed("libcamera cannot open it")
    }
    return zip(properties, blanks).filter { source.text(of: $0) != $1 }.map(\.0)
  }
}
