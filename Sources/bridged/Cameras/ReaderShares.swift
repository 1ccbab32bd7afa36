import BridgeProtocol
import TextureSink

/// Shares out the readers of one camera's textures, so that no client can leave the others with no preview.
@MainActor
struct ReaderShares {
  private struct Share {
    weak var client: Client?
    let seat: RingSeat
  }

  /// A preview, and its successor while the size changes.
  private static let usualReaders: Int = 2
  /// Only clients with fewer than the usual number get one of the last so many.
  private static let reserve: Int = RingWriter.maxReaders / 2

  private var shares: [Share] = []

  /// Calls `addReader` if the client may have one more.
  mutating func admit(_ client: Client, by addReader: () throws -> RingAccess) throws(MethodError)
    -> RingAccess
  {
    shares.removeAll { !$0.seat.isTaken }
    let held = shares.count { $0.client === client }
    guard held < Self.usualReaders || RingWriter.maxReaders - shares.count > Self.reserve else {
      throw MethodError(
        .limitExceeded,
        "this client has \(held) readers of the texture, and the rest are kept for others; close one first")
    }
    do {
      let access = try addReader()
      shares.append(Share(client: client, seat: access.seat))
      return access
    } catch {
      throw MethodError(.limitExceeded, "\(error)")
    }
  }
}
