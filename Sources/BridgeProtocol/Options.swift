/// How a camera should run. Its first client decides; what is nil is left to the daemon.
public struct CameraOptions: Equatable, Sendable {
  /// A camera's id or path, from ``BridgeClient/listCameras()``.
  public var device: String?
  /// The wanted width before rotation. A device takes its nearest mode.
  public var width: Int?
  /// The wanted height before rotation.
  public var height: Int?
  /// The wanted rate. Files keep their own.
  public var framesPerSecond: Double?
  /// 0, 90, 180 or 270 degrees, clockwise.
  public var rotation: Int = 0
  /// Flips left and right, after the rotation.
  public var isMirrored: Bool = false

  /// The first camera, upright, as near to 1920×1080 at 30 fps as it goes.
  public init() {}
}

/// What one client wants reported. It has no effect on other clients.
public struct ScanOptions: Equatable, Sendable {
  /// How often a code that stays in view is reported.
  public enum Report: String, CaseIterable, Sendable {
    /// Every code, in every scanned frame.
    case continuous
    /// Each item once. Identical codes on several items are several items.
    case once
  }

  /// Which codes are wanted: formats, window, lengths and count. It also holds their charset.
  public var filter: BarcodeFilter
  /// How often they are reported.
  public var report: Report
  /// How long an item must be out of view to have gone. The same code is then a new item.
  public var forgetAfterMilliseconds: Int = 1000
  /// Stops the camera, for this client, with the first report.
  public var stopsAfterFirst: Bool = false
  /// While false the preview runs, and nothing is scanned or reported for this client.
  public var isScanning: Bool = true
  /// Asks for ``BridgeNotice/hints(_:)``.
  public var wantsHints: Bool = false
  /// Asks for ``BridgeNotice/items(_:)``.
  public var followsItems: Bool = false

  /// Options that are otherwise the daemon's defaults.
  public init(formats: Set<BarcodeFormat> = BarcodeFormat.standard, report: Report = .continuous) {
    filter = BarcodeFilter(formats: formats)
    self.report = report
  }
}
