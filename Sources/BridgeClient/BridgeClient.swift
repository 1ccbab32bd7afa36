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
  /// What these take depends on the daemon's version, so that is checked before the first of them.
  private static let methodsWithOptions: Set<String> = [
    "startCamera", "configure", "analyzeImage", "parseBarcode",
  ]
  /// How often a wait for an event looks whether the heartbeat is overdue.
  private static let silenceCheckInterval: Duration = .milliseconds(500)

  private let connection: Connection
  private let timeout: Duration
  private let attaching: Locked<Void> = Locked(())
  private let hasGreeted: Locked<Bool> = Locked(false)
  /// Whether the program has been told that the daemon has stopped answering.
  private let isSilent: Locked<Bool> = Locked(false)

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
  /// - Parameter memory: An earlier ``itemMemory``, of this client or another, to go on counting from.
  @discardableResult
  public func startCamera(
    _ camera: CameraOptions = CameraOptions(), scan: ScanOptions = ScanOptions(), memory: [UInt8]? = nil
  ) throws -> Int {
    let remembered = ChannelValue.Entry("memory", memory.map(ChannelValue.bytes) ?? .null)
    return try integer("startCamera", .map(camera.wireEntries + scan.wireEntries + [remembered]))
  }

  /// What ``ScanOptions/Report/once`` has reported, and where those items are. It outlasts the camera and the daemon.
  public var itemMemory: [UInt8]? { connection.withInbox { $0.memory } }

  /// Releases the camera. If this was its last client, the device is closed on return.
  public func stopCamera() throws { try call("stopCamera") }

  /// Replaces the scan options, from the next frame on.
  public func configure(_ options: ScanOptions) throws { try call("configure", .map(options.wireEntries)) }

  /// The texture's size in pixels.
  public func previewSize() throws -> (width: Int, height: Int) {
    (try integer("getPreviewWidth"), try integer("getPreviewHeight"))
  }

  /// The barcodes in a PNG, JPEG, WebP, TIFF, GIF, BMP, PNM, PDF, HEIC or AVIF file, on all its pages or frames.
  public func analyzeImage(_ file: [UInt8], formats: Set<BarcodeFormat> = BarcodeFormat.standard) throws
    -> [Barcode]
  {
    try analyzeImage(file, filter: BarcodeFilter(formats: formats))
  }

  /// The same, with a window, lengths, a count or a charset.
  public func analyzeImage(_ file: [UInt8], filter: BarcodeFilter) throws -> [Barcode] {
    let entries = [ChannelValue.Entry("bytes", .bytes(file))] + filter.wireEntries
    return try [Barcode](wire: call("analyzeImage", .map(entries)))
  }

  /// The barcode that a hand scanner has typed, without its closing Enter. An AIM prefix such as `]d2` gives its format.
  public func parseBarcode(_ text: String) throws -> TypedBarcode {
    try TypedBarcode(wire: call("parseBarcode", ["text": .string(text)]))
  }

  /// A JPEG of the camera's next frame, or of the very frame that a recent barcode was read in.
  /// Nil if there is no such frame, as when it is no longer kept or no camera runs.
  ///
  ///     let photo = try client.takePicture(PictureOptions(of: sighting))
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
    if channel == Channel.scan, Self.methodsWithOptions.contains(method) { try greet() }
    let isSetting = channel == Channel.scan && (method == "startCamera" || method == "configure")
    let report = isSetting ? arguments["report"] : nil
    // Lists of the new mode can arrive before the reply is looked at.
    if report == "once" { connection.withInbox { $0.keepsEveryList = true } }
    let result = try send(MethodCall(method, arguments), on: channel).result(of: method)
    if let report, report != "once" { connection.withInbox { $0.keepsEveryList = false } }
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
    while let message = try nextMessage(until: deadline) {
      if let value = try pick(message) { return value }
    }
    return nil
  }

  /// The daemon's next message, or the news that it has stopped answering or answers again.
  private func nextMessage(until deadline: Instant?) throws -> MethodCall? {
    while true {
      let wakeUp = min(deadline ?? Instant(microseconds: .max), .now + Self.silenceCheckInterval)
      if isSilent.withLock({ $0 }), !isOverdue {
        isSilent.withLock { $0 = false }
        return BridgeEvent.cameraBack.call
      }
      if let message = try connection.nextMessage(until: wakeUp) { return message }
      if !isSilent.withLock({ $0 }), isOverdue {
        isSilent.withLock { $0 = true }
        return BridgeEvent.cameraLost(reason: "the daemon has stopped answering; restart it").call
      }
      if deadline?.remaining == .zero { return nil }
    }
  }

  private var isOverdue: Bool { connection.withInbox { $0.silenceLimit?.remaining == .zero } }

  func greet() throws {
    try hasGreeted.withLock { hasGreeted in
      if !hasGreeted { try Greeting.check(send(MethodCall(Greeting.method), on: Channel.scan)) }
      hasGreeted = true
    }
  }

  func send(_ call: MethodCall, on channel: String, descriptors: [Descriptor] = []) throws -> MethodResponse {
    try connection.send(call, on: channel, descriptors: descriptors, until: .now + timeout)
  }

  private func attach(_ argument: ChannelValue) throws -> RingReader {
    try attaching.withLock { _ in
      try call("attach", argument, on: Channel.texture)
      return try RingReader(RingAccess(descriptors: connection.takeDescriptors()))
    }
  }

  private func integer(_ method: String, _ arguments: ChannelValue = .null) throws -> Int {
    try require(call(method, arguments).int, "an int from \(method)")
  }
}
