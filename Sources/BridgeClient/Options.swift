@_exported import BarcodeModel

/// How a camera should run. Its first client decides; what is nil is left to the daemon.
public struct CameraOptions: Equatable, Sendable {
  /// A camera's id or path, from ``BridgeClient/listCameras()``.
  public var device: String?
  public var width: Int?
  public var height: Int?
  public var framesPerSecond: Double?
  /// 0, 90, 180 or 270 degrees, clockwise.
  public var rotation: Int = 0
  /// Flips left and right, after the rotation.
  public var isMirrored: Bool = false

  public init() {}
}

/// What one client wants reported. It has no effect on other clients.
public struct ScanOptions: Equatable, Sendable {
  public enum Report: String, CaseIterable, Sendable {
    /// Every code, in every scanned frame.
    case continuous
    /// Each value once, and again only after it has been out of view.
    case once
  }

  public var filter: BarcodeFilter
  public var report: Report
  /// How long a value must be out of view before ``Report/once`` reports it again.
  public var forgetAfterMilliseconds: Int = 1000
  /// Stops the camera, for this client, with the first report.
  public var stopsAfterFirst: Bool = false

  public init(formats: Set<BarcodeFormat> = BarcodeFormat.standard, report: Report = .continuous) {
    filter = BarcodeFilter(formats: formats)
    self.report = report
  }
}
