import CameraHost
import Posix

/// The desktop's camera portal, through which a sandbox reaches PipeWire's cameras.
final class CameraPortal {
  private static let service: String = "org.freedesktop.portal.Desktop"
  private static let objectPath: String = "/org/freedesktop/portal/desktop"
  private static let interface: String = "org.freedesktop.portal.Camera"
  /// Names our one request, so that its response can be listened for before it is made.
  private static let token: String = "bridged"
  private static let refusal: CameraError = .denied(
    "access to the camera was refused; allow it in the desktop's privacy settings")

  /// Where there is none, the user is not asked.
  private(set) var hasCamera: Bool = false

  private let bus: GObject
  /// 0 once the user has agreed.
  private var response: UInt32?

  /// Nil where no portal answers.
  init?() {
    guard SharedLibrary.load("libgio-2.0.so.0"), let bus = GObject(Gio.bus(Gio.sessionBus, nil, nil)) else {
      return nil
    }
    self.bus = bus
    let question = "('\(Self.interface)', 'IsCameraPresent')"
    guard let answer = try? call("Get", of: "org.freedesktop.DBus.Properties", with: question) else {
      return nil
    }
    hasCamera = Gio.boolean(Gio.child(Gio.child(answer.value, 0), 0)) != 0
  }

  /// A connection to PipeWire that shows only cameras. The first time, this waits for the user's answer.
  func openRemote() throws(CameraError) -> Descriptor {
    listenForResponse()
    let descriptors: GObject?
    do {
      _ = try call("AccessCamera", with: "({'handle_token': <'\(Self.token)'>},)")
      while response == nil { _ = GLib.iterateMainContext(nil, 1) }
      descriptors = response == 0 ? try call("OpenPipeWireRemote", with: "(@a{sv} {},)").descriptors : nil
    } catch {
      // An administrator can turn cameras off altogether.
      if error.message.contains("org.freedesktop.portal.Error.NotAllowed") { throw Self.refusal }
      throw .failed("the camera portal failed: \(error.message)")
    }
    guard response == 0 else { throw Self.refusal }
    guard let number = descriptors.map({ Gio.descriptor($0.handle, 0, nil) }), number >= 0 else {
      throw .failed("the camera portal gave no connection to PipeWire")
    }
    return Descriptor(owning: number)
  }

  private func listenForResponse() {
    let sender = String(cString: Gio.uniqueName(bus.handle)).dropFirst().replacing(".", with: "_")
    let handler: Gio.SignalHandler = { _, _, _, _, _, arguments, portal in
      Unmanaged<CameraPortal>.fromOpaque(portal).takeUnretainedValue().response =
        Gio.uint32(Gio.child(arguments, 0))
    }
    _ = Gio.subscribe(
      bus.handle, Self.service, "org.freedesktop.portal.Request", "Response",
      "\(Self.objectPath)/request/\(sender)/\(Self.token)", nil, 0, handler,
      Unmanaged.passRetained(self).toOpaque(), nil)
  }

  /// `arguments` is a tuple in GVariant's text form. The few values of a process are not freed.
  private func call(_ method: String, of interface: String = interface, with arguments: String)
    throws(GLibError) -> (value: Handle, descriptors: GObject?)
  {
    let parsed = try GLibError.check { Gio.parse(nil, arguments, nil, nil, $0) }
    var descriptors: Handle?
    let value = try GLibError.check {
      Gio.call(
        bus.handle, Self.service, Self.objectPath, interface, method, parsed, nil, 0, Gio.defaultTimeout, nil,
        &descriptors, nil, $0)
    }
    guard let value else { throw GLibError(domain: "", code: 0, message: "\(method) gave no answer") }
    return (value, GObject(descriptors))
  }
}
