// The snippet of the release's docs/swift.md, and then the names that its text gives.
import BridgeClient

func printTickets() async throws {
  let client = try BridgeClient()
  try client.startCamera(scan: ScanOptions(formats: [.qr], report: .once))
  for try await barcodes in client.detections {
    for barcode in barcodes { print(barcode.text) }
  }
}

func useCamera(client: BridgeClient) throws {
  var camera = CameraOptions()
  camera.device = try client.listCameras().first?.id
  var options = ScanOptions()
  options.stopsAfterFirst = true
  options.wantsHints = true
  options.isScanning = false
  let texture = try client.startCamera(camera, scan: options)
  let _: [CameraControl] = try client.controls()
  try client.setControls(["autoFocus": false, "focus": 30])

  let small = try client.attach(textureID: texture, maxWidth: 640, maxHeight: 480)
  for reader in [try client.attach(textureID: texture), small]
  where try reader.waitForFrame(timeout: .seconds(1)) {
    _ = reader.withLatestFrame { frame, pixels in (frame.width, frame.height, pixels.count) }
  }
  client.close()
}

func usePictures(client: BridgeClient, file: [UInt8]) {
  do {
    for barcode in try client.analyzeImage(file) {
      let _: BarcodeContent? = barcode.content
      let _: [UInt8]? = try client.takePicture(PictureOptions(frame: barcode.sighting?.frame))?.bytes
    }
    _ = try client.takePicture()
  } catch ConnectionError.disconnected {
  } catch let refusal as MethodError {
    print(refusal.code)
  } catch {}
}

func useEvents(client: BridgeClient) throws {
  // The manual asks for a `default` only with notices and formats.
  switch try client.nextEvent(timeout: .seconds(1)) {
  case .barcodes, .cameraLost, .cameraBack, .cameraResized, nil: break
  }
  switch try client.nextNotice(timeout: .seconds(1)) {
  case .cameraStopped, .hints: break
  default: break
  }
}
