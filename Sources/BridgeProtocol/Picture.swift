/// Which photo is wanted, and in what form. What is nil is left to the daemon.
public struct PictureOptions: Equatable, Sendable {
  package static let keys: [String] = ["frame", "mirror", "maxWidth", "maxHeight", "quality"]

  /// A barcode's ``Barcode/Sighting/frame``. By default, or if it is no longer kept, the next frame.
  public var frame: Int?
  /// False undoes the camera's mirroring, so that print reads the right way. By default, as the texture.
  public var isMirrored: Bool?
  /// A wider frame is scaled down, in the same shape.
  public var maxWidth: Int?
  /// A higher frame is scaled down, in the same shape.
  public var maxHeight: Int?
  /// The JPEG's quality, from 1 to 100.
  public var quality: Int?

  /// Options for a frame at full size, as the texture shows it.
  public init(frame: Int? = nil) { self.frame = frame }

  package init(_ arguments: Arguments) throws(MethodError) {
    frame = try arguments.value("frame", "a barcode's frame, an int", \.int)
    isMirrored = try arguments.flag("mirror")
    maxWidth = try arguments.side("maxWidth")
    maxHeight = try arguments.side("maxHeight")
    quality = try arguments.integer("quality", in: 1...100)
  }

  package var wire: ChannelValue {
    .record([
      "frame": frame.map { ChannelValue($0) }, "mirror": isMirrored.map(ChannelValue.bool),
      "maxWidth": maxWidth.map { ChannelValue($0) }, "maxHeight": maxHeight.map { ChannelValue($0) },
      "quality": quality.map { ChannelValue($0) },
    ])
  }
}

/// A photo from a camera.
public struct CameraPicture: Equatable, Sendable {
  /// A JPEG file.
  public var bytes: [UInt8]
  /// In pixels.
  public var width: Int
  /// In pixels.
  public var height: Int
  /// The number of the frame that it shows.
  public var frame: Int

  package init(bytes: [UInt8], width: Int, height: Int, frame: Int) {
    self.bytes = bytes
    self.width = width
    self.height = height
    self.frame = frame
  }

  package init(wire: ChannelValue) throws(ConnectionError) {
    try self.init(
      bytes: require(wire["bytes"]?.bytes, "a picture's bytes"),
      width: require(wire["width"]?.int, "a width"),
      height: require(wire["height"]?.int, "a height"), frame: require(wire["frame"]?.int, "a frame"))
  }

  package var wire: ChannelValue {
    [
      "bytes": .bytes(bytes), "width": ChannelValue(width), "height": ChannelValue(height),
      "frame": ChannelValue(frame),
    ]
  }
}
