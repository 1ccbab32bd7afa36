/// Which photo is wanted, and in what form. What is nil is left to the daemon.
public struct PictureOptions: Equatable, Sendable {
  package static let keys: [String] = [
    "frame", "timestamp", "hold", "mirror", "maxWidth", "maxHeight", "quality",
  ]

  /// A barcode's ``Barcode/Sighting/frame``. By default, the next frame.
  public var frame: Int?
  /// That barcode's ``Barcode/Sighting/timestamp``. It tells frames of one number from different starts apart.
  public var timestamp: Int?
  /// Keeps the next frame instead of giving it, for the pictures that are taken once the camera has stopped.
  public var holds: Bool = false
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

  /// Options for the very frame that a camera's barcode was read in.
  public init(of sighting: Barcode.Sighting) {
    frame = sighting.frame
    timestamp = sighting.timestamp
  }

  package init(_ arguments: Arguments) throws(MethodError) {
    frame = try arguments.value("frame", "a barcode's frame, an int", \.int)
    timestamp = try arguments.value("timestamp", "a barcode's timestamp, an int", \.int)
    holds = try arguments.flag("hold") ?? false
    if holds, frame != nil {
      throw MethodError(.badArguments, "hold keeps the next frame, and takes no frame")
    }
    isMirrored = try arguments.flag("mirror")
    maxWidth = try arguments.side("maxWidth")
    maxHeight = try arguments.side("maxHeight")
    quality = try arguments.integer("quality", in: 1...100)
  }

  package var wire: ChannelValue {
    .record([
      "frame": frame.map { ChannelValue($0) }, "timestamp": timestamp.map { ChannelValue($0) },
      "hold": .bool(holds), "mirror": isMirrored.map(ChannelValue.bool),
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
