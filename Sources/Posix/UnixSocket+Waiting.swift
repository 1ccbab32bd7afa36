import CPosix
import Glibc

extension UnixSocket {
  /// Waits until there is room to send or something to receive. False at the deadline. Wraps `ppoll`.
  public func waitForRoomOrInput(until deadline: Instant?) throws(SystemError) -> Bool {
    var polled = pollfd(fd: descriptor.rawValue, events: Int16(POLLIN | POLLOUT), revents: 0)
    try systemCall("poll") {
      guard let deadline else { return cposix_ppoll(&polled, 1, nil) }
      var timeout = timespec(microseconds: deadline.remaining.microseconds)
      return cposix_ppoll(&polled, 1, &timeout)
    }
    return polled.revents != 0
  }
}
