import Posix

/// A `/dev/video` node with what sysfs says of it. That takes no permission and wakes no device.
struct VideoNode: Equatable, Sendable {
  static let idPrefix: String = "v4l2:"
  /// How the drivers that need libcamera begin their nodes' labels, in lower case.
  private static let pipelineLabels: [String] = [
    "intel ipu", "ipu3-", "unicam", "bcm2835-isp", "rp1-cfe", "pispbe",
  ]

  let path: String
  /// What its driver calls it.
  let label: String
  /// Names the node by where its device is attached.
  var portID: String
  /// Names the node by its USB device's serial number.
  private(set) var serialID: String?
  /// A USB camera's later nodes usually carry metadata.
  private(set) var isSecondary: Bool = false

  /// `name` is one such as "video0", and `root` holds `dev` and `sys`.
  init(name: String, root: String) {
    path = "\(root)/dev/\(name)"
    let folder = "\(root)/sys/class/video4linux/\(name)"
    label = Self.attribute("name", of: folder) ?? name
    let parent = FileSystem.resolve(folder + "/device")
    let index = Self.attribute("index", of: folder).flatMap { $0 == "0" ? nil : "index" + $0 }
    guard let interface = parent, let usb = Self.usbNames(interface: interface) else {
      portID = Self.id([parent.map(FileSystem.name) ?? "virtual", label, index])
      return
    }
    portID = Self.id(["usb", usb.model, "at", usb.port, usb.function, index])
    serialID = usb.serial.map { Self.id(["usb", usb.model, $0, usb.function, index]) }
    isSecondary = index != nil
  }

  /// Whether its label is that of one stage of a pipeline that libcamera must set up.
  var isPipelineStage: Bool { Self.pipelineLabels.contains(where: label.lowercased().hasPrefix) }

  /// An interface lies at CONTROLLER/usbBUS/…/DEVICE/INTERFACE. Bus numbers change from boot to
  /// boot, so the port is named by its controller and the chain of hub ports.
  private static func usbNames(interface: String)
    -> (model: String, serial: String?, port: String, function: String?)?
  {
    let device = FileSystem.parent(of: interface)
    let parts = device.split(separator: "/")
    guard let vendor = attribute("idVendor", of: device), let product = attribute("idProduct", of: device),
      let chain = attribute("devpath", of: device),
      let bus = parts.lastIndex(where: { $0.hasPrefix("usb") && Int($0.dropFirst(3)) != nil }), bus > 0
    else { return nil }
    // One device can hold two cameras, such as colour and infrared.
    let function = attribute("bInterfaceNumber", of: interface).flatMap { $0 == "00" ? nil : "if" + $0 }
    return ("\(vendor):\(product)", attribute("serial", of: device), "\(parts[bus - 1])-\(chain)", function)
  }

  private static func attribute(_ name: String, of folder: String) -> String? {
    guard let bytes = try? Descriptor.open("\(folder)/\(name)").readToEnd(limit: 4096) else { return nil }
    let words = String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    return words.isEmpty ? nil : words.joined(separator: " ")
  }

  private static func id(_ parts: [String?]) -> String {
    idPrefix + idText(parts.compactMap(\.self).joined(separator: "-"))
  }
}
