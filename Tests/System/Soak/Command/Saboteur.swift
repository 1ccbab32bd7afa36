import BridgeClient
import TestSupport

/// Real damage that the soak can do on purpose, to show that the check for it works.
enum Sabotage: String, CaseIterable {
  /// Leaves a connection open after each round or scene.
  case descriptors
  /// Makes the daemon hold more of an unfinished message after each round or scene.
  case memory
  /// In the crowd: reads a frame after letting go of it.
  case frames
  /// In the crowd: waits for the reply to a call that asked for none.
  case replies
  /// In the scenes: shows a code whose value is not among the true ones.
  case values
}

/// Makes a daemon hold more and more, if the sabotage is of that kind.
final class Saboteur {
  private static let messageBytes: Int = 60 << 20
  private static let bytesAStrike: Int = 6 << 20

  private let sabotage: Sabotage?
  private let daemon: Daemon
  private var connections: [RawClient] = []
  private var unsent: ArraySlice<UInt8> = []

  init(_ sabotage: Sabotage?, of daemon: Daemon) throws {
    self.sabotage = sabotage
    self.daemon = daemon
    guard sabotage == .memory else { return }
    connections = [try RawClient(daemon)]
    let payload = [UInt8](repeating: 1, count: Self.messageBytes)
    unsent = Frame.message(id: 1, channel: Channel.scan, payload: payload).encoded().dropLast()
  }

  func strike() throws {
    if sabotage == .descriptors {
      let connection = try RawClient(daemon)
      try connection.send(RawClient.frame(MethodCall("getPreviewWidth"), id: 1))
      _ = try connection.nextReply()
      connections.append(connection)
    } else if sabotage == .memory {
      try connections[0].send(Array(unsent.prefix(Self.bytesAStrike)))
      unsent = unsent.dropFirst(Self.bytesAStrike)
    }
  }
}
