import BridgeProtocol
import Pixels
import Posix

/// One connected program, with what it has asked for.
@MainActor
final class Client {
  /// Answers one call, now or later.
  @MainActor
  struct Reply {
    fileprivate let client: Client
    fileprivate let id: UInt32

    func succeed(_ result: ChannelValue = .null, descriptors: [Descriptor] = []) {
      send(.success(result), descriptors: descriptors)
    }

    func fail(_ error: MethodError) { send(.error(error)) }

    func send(_ response: MethodResponse, descriptors: [Descriptor] = []) {
      if id != 0 {
        client.link.send(.reply(id: id, payload: codec.encode(response)), descriptors: descriptors)
      }
    }
  }

  let link: Link
  /// For the log.
  let name: String
  var reporter: DetectionReporter = DetectionReporter()
  /// The camera that it has started, or is starting.
  var session: CameraSession?
  /// The size of the last texture that it had.
  var previewSize: PixelSize = PixelSize(width: 1920, height: 1080)
  var picturesInProgress: Int = 0

  init(link: Link, name: String) {
    self.link = link
    self.name = name
  }

  func reply(to id: UInt32) -> Reply { Reply(client: self, id: id) }

  /// A replaceable event gives way to the next such one, if the client is too slow for both.
  func send(_ event: BridgeEvent, isReplaceable: Bool = false) {
    link.send(
      .message(id: 0, channel: Channel.scan, payload: codec.encode(event.call)), isReplaceable: isReplaceable)
  }
}

/// The codec of every link in the daemon.
let codec: StandardMethodCodec = StandardMethodCodec()
