import Posix

/// The cameras of libcamera or of PipeWire, through GStreamer. Without GStreamer there are none.
final class ProviderBackend: CameraBackend {
  private let listing: DeviceListing
  /// Every camera found so far, by id, so that one that returns keeps its controls.
  private let known: Locked<[String: ProvidedCamera]> = Locked([:])

  init(_ provider: DeviceProvider) { listing = DeviceListing(provider) }

  func camera(forArgument argument: String) -> (any BackendCamera)? {
    let isID = mayFind(argument) && (try? FileSystem.status(argument)) == nil
    return isID ? camera(withID: listing.id(of: String(argument.trimmingPrefix(idPrefix)))) : nil
  }

  func startSearch() -> Search {
    guard !listing.wasNotInstalled else { return { _ in [] } }
    let asked = listing.ask()
    return { [self] isPatient throws(CameraError) in
      let devices: [ProvidedDevice]
      do throws(CameraError) {
        devices = isPatient ? try listing.waitForDevices(asked) : try listing.devicesSoFar(asked)
      } catch {
        guard case .notInstalled = error else { throw error }
        devices = []
      }
      return devices.map { device in
        Sighting(
          camera: camera(withID: listing.id(of: device.name)), rank: rank(of: device, among: devices),
          hardware: device.hardware)
      }
    }
  }

  func mayFind(_ name: String) -> Bool { name.hasPrefix(idPrefix) }

  private var idPrefix: String { listing.provider.idPrefix }

  private func camera(withID id: String) -> ProvidedCamera {
    known.withLock { known in
      let camera = known[id] ?? ProvidedCamera(id: id, listing: listing)
      known[id] = camera
      return camera
    }
  }

  private func rank(of device: ProvidedDevice, among devices: [ProvidedDevice]) -> Sighting.Rank {
    // libcamera shows fewer of a webcam's controls than V4L2, which it needs too. PipeWire may offer both.
    let hasV4L2 =
      listing.provider == .libcamera || devices.contains { $0.hardware.hasPrefix(VideoNode.idPrefix) }
    if hasV4L2, device.isWebcamThroughLibcamera { return .duplicate }
    if device.isInfrared { return .infrared }
    return device.modes.isEmpty ? .raw : .usable
  }
}

extension ProvidedDevice {
  var isInfrared: Bool { Infrared.isSuggested(byName: label, formats: modes.map(\.format)) }

  /// libcamera ends a USB camera's name with its vendor and product numbers.
  var isWebcamThroughLibcamera: Bool {
    hardware.wholeMatch(of: #/libcamera:.*-[0-9a-f]{4}:[0-9a-f]{4}/#) != nil
  }
}
