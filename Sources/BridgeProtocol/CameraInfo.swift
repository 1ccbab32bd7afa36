/// One of the daemon's cameras.
public struct CameraInfo: Equatable, Sendable {
  /// One way that the camera can stream.
  public struct Mode: Equatable, Sendable {
    /// The V4L2 four-character code, or "file".
    public var format: String
    /// In pixels, before rotation.
    public var width: Int
    /// In pixels, before rotation.
    public var height: Int
    /// Nil when the device does not say.
    public var framesPerSecond: Double?

    package init(format: String, width: Int, height: Int, framesPerSecond: Double?) {
      self.format = format
      self.width = width
      self.height = height
      self.framesPerSecond = framesPerSecond
    }
  }

  /// Which way a camera points.
  public enum Facing: String, Sendable {
    /// Built in, towards the user.
    case front
    /// Built in, away from the user.
    case back
    /// Not built in, or the device does not say.
    case external
  }

  /// What ``CameraOptions/device`` takes. It stays the same when the camera is replugged.
  public var id: String
  /// The device node or file, or "demo".
  public var path: String
  /// A name for people.
  public var name: String = ""
  /// Which way it points.
  public var facing: Facing = .external
  /// Empty if the camera lists none or cannot be opened.
  public var modes: [Mode] = []
  /// Whether it offers nothing but grey, as a laptop's face-unlock sensor does. Do not choose it unasked.
  public var isInfrared: Bool = false
  /// Why the camera cannot be used, if it cannot.
  public var problem: String?

  package init(id: String, path: String) {
    self.id = id
    self.path = path
  }

  package init(wire: ChannelValue) throws {
    self.init(id: try require(wire["id"]?.string, "a camera's id"), path: wire["path"]?.string ?? "")
    (name, problem) = (wire["name"]?.string ?? "", wire["error"]?.string)
    facing = wire["facing"]?.string.flatMap(Facing.init) ?? .external
    isInfrared = wire["infrared"]?.bool ?? false
    modes = try (wire["modes"]?.list ?? []).map {
      Mode(
        format: try require($0["format"]?.string, "a mode's format"),
        width: try require($0["width"]?.int, "a width"),
        height: try require($0["height"]?.int, "a height"), framesPerSecond: $0["fps"]?.double)
    }
  }

  package var wire: ChannelValue {
    let listed = modes.map {
      ChannelValue.record([
        "format": .string($0.format), "width": ChannelValue($0.width), "height": ChannelValue($0.height),
        "fps": $0.framesPerSecond.map(ChannelValue.double),
      ])
    }
    return .record([
      "id": .string(id), "path": .string(path), "name": .string(name), "facing": .string(facing.rawValue),
      "modes": .list(listed), "infrared": isInfrared ? .bool(true) : nil,
      "error": problem.map(ChannelValue.string),
    ])
  }
}
