import BridgeProtocol
import CameraHost
import Documents
import Items
import Pixels

/// The methods of `barcode_scan`.
@MainActor
struct ScanChannel {
  let cameras: CameraRegistry
  let pictures: PictureQueue
  let texts: TextQueue
  let photographer: Photographer
  let loop: EventLoop
  let status: () -> DaemonStatus

  func handle(_ call: MethodCall, from client: Client, reply: Client.Reply) throws(MethodError) {
    switch call.method {
    case Greeting.method:
      client.heartbeat = client.heartbeat ?? Heartbeat(for: client, loop: loop)
      reply.succeed(["version": .string(Greeting.version)])
    case "startCamera": try start(call.arguments, client, reply)
    case "stopCamera": stop(client, reply)
    case "getPreviewWidth": reply.succeed(ChannelValue(client.previewSize.width))
    case "getPreviewHeight": reply.succeed(ChannelValue(client.previewSize.height))
    case "configure":
      client.reporter.options = try client.reporter.options.updated(
        with: Arguments(call.arguments, keys: ScanOptions.keys))
      client.optionsChanged()
      reply.succeed()
    case "takePicture":
      let options = try PictureOptions(Arguments(call.arguments, keys: PictureOptions.keys))
      photographer.takePicture(options, for: client, reply: reply)
    case "startRecording": try client.recorders.startRecording(call.arguments, for: client, reply: reply)
    case "pauseRecording", "resumeRecording":
      try client.recorders.setPaused(call.method == "pauseRecording")
      reply.succeed()
    case "stopRecording": try client.recorders.stopRecording(reply: reply)
    case "keepRecent": try client.recorders.keepRecent(call.arguments, for: client, reply: reply)
    case "saveRecent": try client.recorders.saveRecent(call.arguments, for: client, reply: reply)
    case "analyzeImage": try analyze(call.arguments, client, reply)
    case "parseBarcode":
      let text = try TypedBarcode.text(in: call.arguments)
      let reply = reply.holdingLaterCalls()
      texts.parse(text, of: client) { reply.finish(with: $0) }
    case "getStatus": reply.succeed(status().wire)
    case "listCameras": CameraMethods(cameras: cameras, client: client, reply: reply).list()
    case "getControls": try CameraMethods(cameras: cameras, client: client, reply: reply).get(call.arguments)
    case "setControls": try CameraMethods(cameras: cameras, client: client, reply: reply).set(call.arguments)
    default: reply.send(.notImplemented)
    }
  }

  private func start(_ value: ChannelValue, _ client: Client, _ reply: Client.Reply) throws(MethodError) {
    let arguments = try Arguments(value, keys: CameraOptions.keys + ScanOptions.keys + ["memory"])
    let camera = try CameraOptions(arguments)
    let options = try client.reporter.options.updated(with: arguments)
    let tracker = try arguments.value("memory", "the bytes of an onItemMemory event") {
      $0.bytes.flatMap { try? ItemTracker(memory: $0) }
    }
    func join(_ source: CameraSource) {
      // Later calls wait their turn, so that a size asked for straight after the start is the real one.
      let reply = reply.holdingLaterCalls()
      let opening = CameraRegistry.Opening(settings: CameraSettings(camera), isScanned: options.isScanning)
      cameras.join(client, to: source, opening: opening) { result in
        switch result {
        case .success(let textureID):
          reply.succeed(ChannelValue(textureID))
          client.restartReports(with: options, from: tracker ?? ItemTracker())
          client.recorders.follow(client.session)
        case .failure(let error):
          reply.fail(MethodError(error))
          client.recorders.cameraDidNotStart()
        }
      }
    }
    if let source = cameras.evidentSource(camera.device, for: client) { return join(source) }
    cameras.consult(for: client) { catalog throws(CameraError) in
      try catalog.source(named: camera.device)
    } then: { result in
      switch result {
      case .success(let source): join(source)
      case .failure(let error): reply.fail(error)
      }
    }
  }

  private func stop(_ client: Client, _ reply: Client.Reply) {
    client.recorders.cameraWasStopped()
    client.session?.remove(client)
    // Also the camera that `stopAfterFirst` released a moment ago.
    guard let closing = client.closingSession else { return reply.succeed() }
    let reply = reply.holdingLaterCalls()
    closing.whenClosed { reply.succeed() }
  }

  private func analyze(_ value: ChannelValue, _ client: Client, _ reply: Client.Reply) throws(MethodError) {
    let arguments = try Arguments(value, keys: ["bytes"] + BarcodeFilter.keys)
    let allowed = "a Uint8List that holds a \(Image.formatNames) file, or a \(DocumentFormat.names)"
    guard let file = try arguments.value("bytes", allowed, \.bytes) else {
      throw MethodError(.badArguments, "analyzeImage needs bytes, \(allowed)")
    }
    let filter = try BarcodeFilter().updated(with: arguments)
    client.picturesInProgress += 1
    pictures.scan(file, for: filter, of: client) { result in
      reply.finish(with: result)
      client.picturesInProgress -= 1
      client.link.settle()
    }
  }
}
