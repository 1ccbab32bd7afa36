import BarcodeScanner
import BridgeClient
import CameraHost
import Documents
import Pixels
import Posix
import Sandbox

extension Command {
  static let doctor: Command = Command(
    name: "doctor",
    summary:
      "Check the socket, decoders, sandbox, optional libraries and cameras, and say how to mend what fails",
    flags: [
      .socket, .json,
      Flag("camera", "SOURCE", help: "Check this source itself, as `serve` would open it; repeatable"),
      CameraFile.flag,
    ]
  ) { invocation in
    var doctor = Doctor(printsJSON: invocation.has("json"))
    var daemon: BridgeClient?
    try doctor.check("socket") {
      let path = try invocation.value("socket") ?? SocketPath.standard()
      daemon = try Doctor.reachDaemon(at: path)
      return daemon == nil
        ? "no daemon runs; `bridged serve` can listen at \(path)" : "a daemon answers at \(path)"
    }
    try doctor.check("decoders", Doctor.readDemoLabels)
    if let daemon { try doctor.check("daemon") { try Doctor.readDemoLabels(through: daemon) } }
    try doctor.check("formats") { BarcodeFormat.allCases.map(\.rawValue).sorted().joined(separator: ", ") }
    try doctor.checkSandbox()
    try doctor.checkDocuments()
    try doctor.checkGStreamer()
    // A running daemon may hold the devices, and its permissions are the ones that count.
    if let daemon, !invocation.has("camera") {
      try doctor.checkCameras {
        let cameras = try daemon.listCameras()
        if cameras.isEmpty { try Doctor.explainAbsence { try daemon.controls() } }
        return cameras.map { camera in
          (camera, { try TestCapture.size(of: camera, through: daemon) })
        }
      }
    } else {
      try doctor.checkCameras {
        let named = try invocation.values("camera").map(CameraSource.init(argument:))
        let catalog = CameraCatalog(configured: named)
        let sources = catalog.sources(isPatient: true)
        if sources.isEmpty { try Doctor.explainAbsence { try catalog.source(named: nil) } }
        return sources.map { source in
          (CameraInfo(source), { try TestCapture.picture(from: source).size })
        }
      }
    }
    return doctor.failures == 0 ? 0 : 2
  }
}

/// Runs checks, and prints a line for each. A failure's line holds its cure.
private struct Doctor {
  typealias Patient = (camera: CameraInfo, capture: () throws -> PixelSize)

  private static let demoFormats: Set<BarcodeFormat> = [.qr, .ean13, .dataMatrix, .code128, .aztec, .pdf417]

  private enum Verdict: String {
    case ok, note, fail

    /// All of one width.
    var label: String {
      switch self {
      case .ok: "ok  "
      case .note: "note"
      case .fail: "FAIL"
      }
    }
  }

  let printsJSON: Bool
  private(set) var failures: Int = 0

  @discardableResult
  mutating func check(_ subject: String, _ body: () throws -> String) throws -> Bool {
    let result = Result { try body() }
    switch result {
    case .success(let finding):
      try report(.ok, subject, finding)
      return true
    case .failure(let error):
      failures += 1
      let cure = error as? CameraError == .missing ? "; \(CameraError.cureForMissing)" : ""
      try report(.fail, subject, "\(Failure(error))\(cure)")
      return false
    }
  }

  private func report(_ verdict: Verdict, _ subject: String, _ message: String) throws {
    let fields: ChannelValue = [
      "check": .string(subject), "result": .string(verdict.rawValue), "message": .string(message),
    ]
    try emit(printsJSON ? fields.json : "\(verdict.label)  \(subject): \(message)".escaped)
  }

  /// Scanning works without it, so a kernel that lacks a part gets a note and is no failure.
  func checkSandbox() throws {
    if let shortfall = Sandbox.shortfall { return try report(.note, "sandbox", shortfall) }
    try report(.ok, "sandbox", "scan workers can reach no file, socket or process")
  }

  /// Their libraries are optional, so one that is missing gets a note and is no failure.
  func checkDocuments() throws {
    let cures = DocumentFormat.allCases.compactMap { format in
      format.load().map { "for \(format.rawValue), install \($0)" }
    }
    if cures.isEmpty { try report(.ok, "documents", "the libraries for PDF, HEIC and AVIF are installed") }
    for cure in cures { try report(.note, "documents", cure) }
  }

  /// GStreamer is optional, so what it lacks gets a note and is no failure.
  mutating func checkGStreamer() throws {
    let missing: [GStreamerPart]
    do {
      missing = try GStreamerPart.missing()
    } catch {
      return try report(.note, "GStreamer", String(error.description.trimmingPrefix("GStreamer: ")))
    }
    if missing.isEmpty { try check("GStreamer") { "every part is installed" } }
    for part in missing { try report(.note, "GStreamer", "for \(part.purpose), install \(part.package)") }
  }

  mutating func checkCameras(_ list: () throws -> [Patient]) throws {
    var patients: [Patient] = []
    try check("devices") {
      patients = try list()
      guard !patients.isEmpty else {
        throw Failure(
          "no camera found; plug one in and look for it in `dmesg`, and pass /dev/video* into a container")
      }
      return patients.count == 1 ? "1 camera" : "\(patients.count) cameras"
    }
    for (camera, capture) in patients {
      let mayOpen = try check("access to \(camera.id)") {
        if camera.problem == CameraError.missing.description { throw CameraError.missing }
        if let problem = camera.problem { throw Failure(problem) }
        return camera.path == camera.id ? "it opens" : "\(camera.name) opens at \(camera.path)"
      }
      if mayOpen { try check("capture from \(camera.id)") { "got a frame of \(try capture())" } }
    }
  }

  /// A list is just as empty when the portal has refused, and only asking for a camera tells. This
  /// throws any such reason.
  static func explainAbsence<Answer>(_ askForCamera: () throws -> Answer) throws {
    do {
      _ = try askForCamera()
    } catch CameraError.missing {
    } catch let error as MethodError where error.code == ErrorCode.noCamera.rawValue {}
  }

  /// Nil when no daemon runs and one could.
  static func reachDaemon(at path: String) throws -> BridgeClient? {
    let elsewhere = "name another with --socket or $BRIDGED_SOCKET"
    if let status = try? FileSystem.status(path), status.kind != .socket {
      throw Failure("\(path) is not a socket; remove it, or \(elsewhere)")
    }
    do {
      _ = try BridgeClient(socketPath: path, timeout: Greeting.longestSilence).previewSize()
      return try BridgeClient(socketPath: path, timeout: TestCapture.patience)
    } catch ConnectionError.noDaemon {
      let folder = FileSystem.parent(of: path)
      guard FileSystem.mayCreate(in: folder) else {
        throw Failure("no socket can be made in \(folder); create that folder for this user, or \(elsewhere)")
      }
      return nil
    } catch ConnectionError.timedOut {
      throw Failure("the daemon at \(path) has stopped answering; restart it")
    } catch let error as SystemError {
      guard error.code == .accessDenied else { throw Failure("\(error); \(elsewhere)") }
      throw Failure(
        "the daemon at \(path) turns this client away; run as its user, or join the group of its --allow-group"
      )
    }
  }

  /// The daemon starts workers of its own, from its own files and under its own limits.
  static func readDemoLabels(through daemon: BridgeClient) throws -> String {
    let file = try PNG.encode(TestCapture.picture(from: .demo))
    do {
      // A label that was not asked for would get every retry, which takes long on a slow machine.
      let read = try daemon.analyzeImage(file, formats: demoFormats)
      guard !read.isEmpty else { throw Failure("it read nothing") }
    } catch let error as MethodError where error.code == Greeting.tooOld {
      throw error
    } catch {
      throw Failure("it cannot scan: \(Failure(error)); see its log, and restart it")
    }
    return "its workers scan"
  }

  /// The demo camera's labels pass through a real worker.
  static func readDemoLabels() throws -> String {
    let file = try Descriptor.holding(PNG.encode(TestCapture.picture(from: .demo)))
    let cure = "reinstall bridged with the libraries that it was built against"
    var read: [BarcodeFormat] = []
    let summary = try FileScanner(filter: BarcodeFilter(formats: demoFormats)).scanPicture(file) {
      finding, _ in
      read += finding.barcodes.map(\.format)
    }
    if let fault = summary.faults.first { throw Failure("\(fault); \(cure)") }
    let missed = demoFormats.subtracting(read).map(\.rawValue).sorted()
    guard missed.isEmpty else { throw Failure("cannot read \(missed.joined(separator: ", ")); \(cure)") }
    return "read \(demoFormats.map(\.rawValue).sorted().joined(separator: ", "))"
  }
}
