import BridgeProtocol
import CameraHost
import Pixels

/// Answers `takePicture`. Decoding and encoding happen away from the loop.
@MainActor
final class Photographer {
  /// Each holds a few copies of a frame while it works.
  private static let maxThreads: Int = 2
  /// A camera that is silent for this long is lost. A file whose frames are all damaged never is.
  private static let patience: Duration = .seconds(5)
  /// Keeps sharp print free of visible ringing, at a third of the bytes of 100.
  private nonisolated static let defaultQuality: Int = 90
  /// Leaves room for events under the limit on output that waits for a client.
  private nonisolated static let maxBytes: Int = 12 << 20

  private let loop: EventLoop
  private let errands: Errands

  init(loop: EventLoop) {
    self.loop = loop
    errands = Errands(loop: loop, maxThreads: Self.maxThreads)
  }

  /// The client's later calls wait, so it has one picture in the making at most.
  func takePicture(_ options: PictureOptions, for client: Client, reply: Client.Reply) {
    let reply = reply.holdingLaterCalls()
    if let number = options.frame {
      guard let frame = client.keptFrame(numbered: number),
        options.timestamp == nil || options.timestamp == Int(frame.captured.microseconds)
      else { return reply.succeed() }
      return develop(frame, options, for: client, reply: reply)
    }
    guard let session = client.session, case .running = session.state else {
      guard client.session == nil, !options.holds, let held = client.heldFrame else { return reply.succeed() }
      return develop(held, options, for: client, reply: reply)
    }
    let timeout = loop.schedule(after: Self.patience) { session.photos.cancelWaits() }
    session.photos.awaitNextFrame { [self, loop] frame in
      loop.post {
        loop.cancel(timeout)
        guard let frame, client.link.isOpen else { return reply.succeed() }
        guard options.holds else { return self.develop(frame, options, for: client, reply: reply) }
        client.hold(frame)
        reply.succeed()
      }
    }
  }

  private func develop(
    _ frame: CapturedFrame, _ options: PictureOptions, for client: Client, reply: Client.Reply
  ) {
    let isWanted = { client.link.isOpen }
    errands.run(isWanted: isWanted) {
      Result { () throws(MethodError) in try Self.picture(of: frame, options) }
    } then: { result in
      reply.finish(with: result.map(\.wire))
    }
  }

  private nonisolated static func picture(of frame: CapturedFrame, _ options: PictureOptions)
    throws(MethodError) -> CameraPicture
  {
    var orientation = frame.orientation
    orientation.isMirrored = options.isMirrored ?? orientation.isMirrored
    let size = orientation.applied(to: frame.stored.size)
      .fitted(maxWidth: options.maxWidth, maxHeight: options.maxHeight)
    let bytes: [UInt8]
    do {
      let image = try frame.stored.image(turned: orientation, size: size)
      bytes = try JPEGEncoder.encode(image, quality: options.quality ?? defaultQuality)
    } catch {
      throw MethodError(.cameraError, "cannot make a JPEG of the frame: \(error)")
    }
    guard bytes.count <= maxBytes else {
      throw MethodError(
        .limitExceeded, "the JPEG is over \(maxBytes >> 20) MiB; ask for a lower maxWidth or quality")
    }
    return CameraPicture(bytes: bytes, width: size.width, height: size.height, frame: Int(frame.number))
  }
}
