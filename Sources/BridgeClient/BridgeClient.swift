import Posix
import TextureSink

/// A typed client of the daemon. Calls block, and any thread may make them.
///
///     let client = try BridgeClient()
///     try client.startCamera(scan: ScanOptions(formats: [.qr], report: .once))
///     for try await barcodes in client.detections { print(barcodes.map(\.text)) }
///
/// The daemon's refusals are thrown as `MethodError`, and other trouble as ``ConnectionError``.
/// Closing or releasing the client releases its camera.
public final class BridgeClient: Sendable {
  private let connection: Connection
  private let timeout: Duration
  private let attaching: Locked<Void> = Locked(())
  /// The scan options that this connection may have changed from their defaults.
  private let sentOptions: Locked<Set<String>> = Locked([])

  /// Connects to the daemon.
  /// - Parameters:
  ///   - socketPath: By default, ``SocketPath/standard(environment:)``.
  ///   - timeout: How long a call waits for its reply.
  public init(socketPath: String? = nil, timeout: Duration = .seconds(120)) throws {
    connection = try Connection(path: socketPath ?? SocketPath.standard())
    self.timeout = timeout
  }

  /// Ends the connection. Calls and waits on other threads fail.
  public func close() { connection.close() }

  /// Starts a camera, or joins one that runs, and returns its texture id.
  @discardableResult
  public func startCamera(_ camera: CameraOptions = CameraOptions(), scan: ScanOptions = ScanOptions()) throws
    -> Int
  {
    try integer("startCamera", .map(camera.wireEntries + entries(for: scan)))
  }

  /// Releases the camera. If this was its last client, the device is closed on return.
  public func stopCamera() throws { try call("stopCamera") }

  /// Replaces the scan options, from the next frame on.
  public func configure(_ options: ScanOptions) throws { try call("configure", .map(entries(for: options))) }

  /// The texture's size in pixels.
  public func previewSize() throws -> (width: Int, height: Int) {
    (try integer("getPreviewWidth"), try integer("getPreviewHeight"))
  }

  /// The barcodes in a PNG, JPEG, WebP, TIFF, GIF, BMP or PNM file, on all its pages or frames.
  public func analyzeImage(_ file: [UInt8], formats: Set<BarcodeFormat> = BarcodeFormat.standard) throws
    -> [Barcode]
  {
    try analyzeImage(file, filter: BarcodeFilter(formats: formats))
  }

  /// The same, with a window, lengths, a count or a charset.
  public func analyzeImage(_ file: [UInt8], filter: BarcodeFilter) throws -> [Barcode] {
    var options = ScanOptions()
    options.filter = filter
    let entries = [ChannelValue.Entry("bytes", .bytes(file))] + options.wireEntries(resetting: [])
    return try [Barcode](wire: call("analyzeImage", .map(entries)))
  }

  /// A JPEG of the camera's next frame, or of the very frame that a recent barcode was read in.
  /// Nil if there is no such frame, as when no camera runs.
  ///
  ///     let photo = try client.takePicture(PictureOptions(frame: barcode.sighting?.frame))
  public func takePicture(_ options: PictureOptions = PictureOptions()) throws -> CameraPicture? {
    let picture = try call("takePicture", options.wire)
    return picture == .null ? nil : try CameraPicture(wire: picture)
  }

  /// The daemon's cameras, with the default one first.
  public func listCameras() throws -> [CameraInfo] {
    try (call("listCameras").list ?? []).map(CameraInfo.init(wire:))
  }

  /// The daemon's versions, clients and counts.
  public func status() throws -> DaemonStatus { try DaemonStatus(wire: call("getStatus")) }

  /// The controls of a camera: by default the one that this client runs, else the first.
  public func controls(device: String? = nil) throws -> [CameraControl] {
    try [CameraControl](wire: call("getControls", .record(["device": device.map(ChannelValue.string)])))
  }

  /// Sets all of these controls or none, and returns every control as it is afterwards.
  ///
  ///     try client.setControls(["autoFocus": false, "focus": 30, "zoom": .null])
  ///
  /// A value is an int, a bool, a choice's label, or null for the default.
  @discardableResult
  public func setControls(_ values: [String: ChannelValue], device: String? = nil) throws -> [CameraControl] {
    let controls = ChannelValue.map(values.map { ChannelValue.Entry(.string($0), $1) })
    let arguments = ChannelValue.record(["controls": controls, "device": device.map(ChannelValue.string)])
    return try [CameraControl](wire: call("setControls", arguments))
  }

  /// Opens the texture of the camera that this client started, to read its RGBA frames.
  public func attach(textureID: Int) throws -> RingReader { try attach(ChannelValue(textureID)) }

  /// Opens the texture for frames no larger than this, in the same shape. Corners stay in full-size pixels.
  public func attach(textureID: Int, maxWidth: Int?, maxHeight: Int?) throws -> RingReader {
    if maxWidth == nil, maxHeight == nil { return try attach(textureID: textureID) }
    return try attach(
      .record([
        "id": ChannelValue(textureID), "maxWidth": maxWidth.map { ChannelValue($0) },
        "maxHeight": maxHeight.map { ChannelValue($0) },
      ]))
  }

  /// Makes any call, and returns its result.
  @discardableResult
  public func call(_ method: String, _ arguments: ChannelValue = .null, on channel: String = Channel.scan)
    throws
    -> ChannelValue
  {
    let isSetting = channel == Channel.scan && (method == "startCamera" || method == "configure")
    let keys = isSetting ? arguments.entries?.compactMap(\.key.string) ?? [] : []
    let response: MethodResponse
    do {
      response = try connection.send(MethodCall(method, arguments), on: channel, until: .now + timeout)
    } catch {
      // The daemon may yet take a call that has timed out.
      sentOptions.withLock { $0.formUnion(keys) }
      throw error
    }
    // A refusal changes nothing, and a key that it was for must not be sent again.
    let result = try response.result(of: method)
    if !keys.isEmpty { sentOptions.withLock { $0.formUnion(keys) } }
    return result
  }

  /// Waits for the daemon's next event, and passes over other notices. Nil if `timeout` passes first.
  public func nextEvent(timeout: Duration? = nil) throws -> BridgeEvent? {
    try next(timeout: timeout) { try BridgeEvent($0) }
  }

  /// Waits for the next thing that the daemon says, hints and stops included. Nil if `timeout` passes first.
  /// It draws on the same queue as ``nextEvent(timeout:)``.
  public func nextNotice(timeout: Duration? = nil) throws -> BridgeNotice? {
    try next(timeout: timeout) { try BridgeNotice($0) }
  }

  private func next<Value>(timeout: Duration?, _ pick: (MethodCall) throws -> Value?) throws -> Value? {
    let deadline = timeout.map { Instant.now + $0 }
    while let message = try connection.nextMessage(until: deadline) {
      if let value = try pick(message) { return value }
    }
    return nil
  }

  private func attach(_ argument: ChannelValue) throws -> RingReader {
    try attaching.withLock { _ in
      try call("attach", argument, on: Channel.texture)
      return try RingReader(RingAccess(descriptors: connection.takeDescriptors()))
    }
  }

  private func entries(for options: ScanOptions) -> [ChannelValue.Entry] {
    options.wireEntries(resetting: sentOptions.withLock { $0 })
  }

  private func integer(_ method: String, _ arguments: ChannelValue = .null) throws -> Int {
    try require(call(method, arguments).int, "an int from \(method)")
  }
}
