import CPosix
import Glibc

extension UnixSocket {
  /// Waits until there is room to send or something to receive. False at the deadline. Wraps `ppoll`.
  public func waitForRoomOrInput(until deadline: Instant?) throws(SystemError) -> Bool {
    try wait(for: POLLIN | POLLOUT, until: deadline)
  }

  /// Waits until the peer has closed its end, or the deadline. Wraps `ppoll`.
  public func waitForHangUp(until deadline: Instant? = nil) { _ = try? wait(for: 0, until: deadline) }

  private func wait(for events: Int32, until deadline: Instant?) throws(SystemError) -> Bool {
    var polled = pollfd(fd: descriptor.rawValue, events: Int16(events), revents: 0)
    try systemCall("poll") {
      guard let deadline else { return cposix_ppoll(&polled, 1, nil) }
      var timeout = timespec(microseconds: deadline.remaining.microseconds)
      return cposix_ppoll(&polled, 1, &timeout)
    }
    return polled.revents != 0
  }
}
