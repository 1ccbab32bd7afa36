import CameraHost
import Posix

/// libcamera, through its GStreamer plugin. Its own ABI changes with every release, and the plugin's does not.
enum Libcamera {
  /// Version 0.8 has shortened the names.
  private static let facings: [String: CameraDescription.Facing] = [
    "CameraLocationFront": .front, "CameraLocationBack": .back, "Front": .front, "Back": .back,
  ]
  /// No camera has these as well as all the usual ones: only a Raspberry Pi's has autofocus, and it has neither.
  private static let rareProperties: [String] = ["digital-gain", "gamma"]
  /// A sensor takes about a second to start.
  private static let firstFrameTime: Duration = .seconds(5)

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

  /// Those of these properties of `libcamerasrc` that the camera heeds.
  static func supported(_ properties: [String], by camera: String) throws(CameraError) -> [String] {
    guard Installation.has(.base) else { throw .lacking([.base]) }
    let pipeline = try Pipeline("libcamerasrc name=\(Pipeline.sourceName)", for: .device)
    guard let source = pipeline.source else { return [] }
    source.set("camera-name", toString: camera)
    defer { pipeline.stop() }
    // A property that is set before this crashes the source, if the camera has no controls.
    try pipeline.openDevice()
    guard source.has(StartOnlyFocus.property) else { return kept(of: properties, by: source) }
    return try hasAutofocus(pipeline, source: source) ? [StartOnlyFocus.property] : []
  }

  /// Since 0.4, the source has a property for every control that there is. It ignores those that its camera
  /// lacks, which is the only way that it tells. But for a camera with none at all, it ignores none.
  private static func kept(of properties: [String], by source: GObject) -> [String] {
    let probed = (properties + rareProperties).filter(source.has)
    let kept = probed.filter { property in
      let blank = source.text(of: property)
      // Every kind of property takes this, and none has it while unset. No frame is requested with it.
      source.set(property, parsing: "1")
      return source.text(of: property) != blank
    }
    return kept == probed ? [] : kept.filter(properties.contains)
  }

  /// Up to 0.3, the source tells only as it starts, with an error before its first frame.
  private static func hasAutofocus(_ pipeline: Pipeline, source: GObject) throws(CameraError) -> Bool {
    source.set(StartOnlyFocus.property, parsing: StartOnlyFocus.on)
    let deadline = Instant.now + firstFrameTime
    do {
      try pipeline.play()
      while Instant.now < deadline {
        guard let sample = try pipeline.nextSample() else { continue }
        Gst.release(sample)
        break
      }
      return true
    } catch {
      guard case .modeFailed = error else { throw error }
      return false
    }
  }
}
