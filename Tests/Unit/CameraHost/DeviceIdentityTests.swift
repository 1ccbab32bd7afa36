import FoundationEssentials
import Posix
import TestSupport
import Testing

@testable import CameraHost

/// These lay out `/dev` and `/sys` in a folder. `make test-kernel` does the like with real drivers.
struct DeviceIdentityTests {
  private let folder: TemporaryFolder
  private let tree: DeviceTree

  init() throws {
    folder = try TemporaryFolder()
    tree = DeviceTree(root: folder.path) { _ in .camera }
  }

  private func write(_ text: String, to name: String) throws {
    try FileManager.default.createDirectory(
      atPath: FileSystem.parent(of: folder[name]), withIntermediateDirectories: true)
    try folder.write(Array("\(text)\n".utf8), to: name)
  }

  private func plug(_ number: Int, port: String, bus: Int = 1, serial: String? = nil, function: Int = 0)
    throws
  {
    let device = "sys/devices/pci0000:00/0000:00:14.0/usb\(bus)/\(bus)-\(port)"
    let (interface, node) = ("\(device)/\(bus)-\(port):1.\(function)", "sys/class/video4linux/video\(number)")
    for (name, text) in ["idVendor": "046d", "idProduct": "0825", "devpath": port, "serial": serial ?? ""] {
      try write(text, to: "\(device)/\(name)")
    }
    try write("0\(function)", to: interface + "/bInterfaceNumber")
    try write("0", to: node + "/index")
    try FileManager.default.createSymbolicLink(
      atPath: folder[node + "/device"], withDestinationPath: folder[interface])
    try write("", to: "dev/video\(number)")
  }

  private func unplug(_ number: Int) throws {
    try FileSystem.remove(folder["dev/video\(number)"])
    try FileSystem.remove(folder["sys/class/video4linux/video\(number)/device"])
  }

  private func path(_ number: Int) -> String { folder["dev/video\(number)"] }

  private func makeCatalog(_ configured: [CameraSource] = [], tree other: DeviceTree? = nil) -> CameraCatalog
  {
    CameraCatalog(configured: configured, backends: [V4L2Backend(tree: other ?? tree), PlaybackBackend()])
  }

  private var ids: [String] { makeCatalog().sources().map(\.id) }

  @Test func idsAreSpeltAsClientsHaveStoredThem() throws {
    try plug(0, port: "2", serial: "AB 1/$")
    try plug(1, port: "2", serial: "AB 1/$", function: 2)
    try plug(2, port: "3.1")
    for number in [3, 10] {
      try write("Loop", to: "sys/class/video4linux/video\(number)/name")
      try write("", to: "dev/video\(number)")
    }
    #expect(
      ids == [
        "v4l2:usb-046d:0825-AB_1__", "v4l2:usb-046d:0825-AB_1__-if02",
        "v4l2:usb-046d:0825-at-0000:00:14.0-3.1",
        "v4l2:virtual-Loop", "v4l2:virtual-Loop-video10",
      ])
  }

  @Test func cameraWithoutASerialNumberKeepsItsIDWhenTheBusesAreRenumbered() throws {
    try plug(0, port: "2", bus: 1)
    let before = ids
    try unplug(0)
    try plug(4, port: "2", bus: 3)
    #expect(ids == before && before.count == 1)
  }

  @Test func cameraIsNotTakenForATwinThatCameLater() throws {
    let catalog = makeCatalog()
    try plug(2, port: "1", serial: "0001")
    let first = try catalog.source(named: nil)
    let oldID = first.id
    try plug(0, port: "2", serial: "0001")
    #expect(Set(catalog.sources().map(\.id)).count == 2)
    #expect(try catalog.source(named: oldID) == first)
    try unplug(2)
    #expect(throws: CameraError.missing) { try (first.camera as? Device)?.currentPath() }
    try plug(5, port: "1", serial: "0001")
    #expect(try (first.camera as? Device)?.currentPath() == path(5))
  }

  @Test func configuredPathFollowsItsCameraAndAcceptsAReplacementButNotItsNeighbour() throws {
    try plug(0, port: "1", serial: "A")
    try plug(1, port: "2", serial: "B")
    let (first, second) = (Device(name: path(0), in: tree), Device(name: path(1), in: tree))
    try unplug(0)
    try unplug(1)
    try plug(0, port: "2", serial: "B")
    #expect(throws: CameraError.missing) { try first.currentPath() }
    #expect(try second.currentPath() == path(0))
    try unplug(0)
    try plug(0, port: "1", serial: "C")
    #expect(try first.currentPath() == path(0) && first.id == "v4l2:usb-046d:0825-C")
  }

  @Test func hungNodeIsListedAfterTheOthersAndAskedOnlyOnce() throws {
    for number in 0..<3 { try plug(number, port: "\(number + 1)") }
    let (probes, isHanging) = (Locked(0), Locked(true))
    defer { isHanging.withLock { $0 = false } }
    let catalog = makeCatalog(
      tree: DeviceTree(root: folder.path) { path in
        guard path.hasSuffix("video1") else { return path.hasSuffix("video0") ? .infrared : .camera }
        probes.withLock { $0 += 1 }
        return isHanging.wait(until: nil) { $0 ? nil : .camera } ?? .other
      })
    for _ in 0..<3 { #expect(catalog.sources().map(\.path) == [2, 1, 0].map(path)) }
    #expect(throws: CameraError.unresponsive(path: path(1))) { try catalog.source(named: path(1)).describe() }
    #expect(probes.withLock { $0 } == 1)
  }

  @Test func clientsNamesLeadOnlyToTheDaemonsCameras() throws {
    try plug(0, port: "1", serial: "A")
    try plug(1, port: "2", serial: "B")
    try write("", to: "dev/v4l/by-id/file")
    for link in ["dev/v4l/by-id/a", "elsewhere"] {
      try FileManager.default.createSymbolicLink(atPath: folder[link], withDestinationPath: path(0))
    }
    let camera = CameraSource(Device(name: "v4l2:usb-046d:0825-A", in: tree))
    let catalog = makeCatalog([.demo, camera])
    for name in [camera.id, path(0), folder["dev/v4l/by-id/a"]] {
      #expect(try catalog.source(named: name) == camera)
    }
    let refusal = CameraError.refused(
      "device is not one of this daemon's cameras, which are demo, \(camera.id)")
    for name in [path(1), "v4l2:usb-046d:0825-B", folder["elsewhere"], folder["dev/v4l/by-id/file"], ""] {
      #expect(throws: refusal) { try catalog.source(named: name) }
    }
  }
}
