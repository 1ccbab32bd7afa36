import CPosix
import Glibc

/// A Unix stream socket. Each call says whether it may wait, so a peer cannot change that.
public struct UnixSocket: Sendable {
  public let descriptor: Descriptor

  public init(_ descriptor: Descriptor) { self.descriptor = descriptor }

  private static let type: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)

  private init(waits: Bool) throws(SystemError) {
    let type = Self.type | (waits ? 0 : Int32(SOCK_NONBLOCK.rawValue))
    descriptor = Descriptor(owning: try systemCall("create a socket") { socket(AF_UNIX, type, 0) })
  }

  /// Two connected sockets. Wraps `socketpair`.
  public static func pair() throws(SystemError) -> (UnixSocket, UnixSocket) {
    var ends: [Int32] = [-1, -1]
    try systemCall("create a socket pair") { socketpair(AF_UNIX, type, 0, &ends) }
    return (UnixSocket(Descriptor(owning: ends[0])), UnixSocket(Descriptor(owning: ends[1])))
  }

  /// Wraps `connect`. Without waiting, a listener whose backlog is full gives `wouldBlock`.
  public static func connect(to path: String, waits: Bool = true) throws(SystemError) -> UnixSocket {
    let socket = try UnixSocket(waits: waits)
    try withAddress(path, "connect to") { Glibc.connect(socket.descriptor.rawValue, $0, $1) }
    return socket
  }

  /// Creates the socket's file, which never has wider permissions than these. Wraps `bind` and `listen`.
  public static func listen(at path: String, permissions: UInt32) throws(SystemError) -> UnixSocket {
    let socket = try UnixSocket(waits: false)
    let number = socket.descriptor.rawValue
    try systemCall("restrict \(path)") { fchmod(number, permissions) }
    try withAddress(path, "listen at") { bind(number, $0, $1) }
    try systemCall("listen at \(path)") { Glibc.listen(number, SOMAXCONN) }
    return socket
  }

  /// The listening socket that a service manager has passed by systemd's protocol, if there is one.
  public static func inheritedListener() throws(SystemError) -> UnixSocket? {
    let environment = CurrentProcess.environment
    guard environment["LISTEN_PID"] == String(CurrentProcess.id) else { return nil }
    let number = STDERR_FILENO + 1
    func option(_ name: Int32) -> Int32? {
      var (value, size) = (Int32(0), socklen_t(MemoryLayout<Int32>.size))
      return getsockopt(number, SOL_SOCKET, name, &value, &size) == 0 ? value : nil
    }
    guard environment["LISTEN_FDS"] == "1", option(SO_DOMAIN) == AF_UNIX,
      option(SO_TYPE) == Int32(SOCK_STREAM.rawValue), option(SO_ACCEPTCONN) == 1
    else {
      throw SystemError(.invalid, "use what was passed, which must be one listening Unix stream socket")
    }
    try systemCall("adopt the socket") { fcntl(number, F_SETFD, FD_CLOEXEC) }
    try systemCall("adopt the socket") { fcntl(number, F_SETFL, O_NONBLOCK) }
    return UnixSocket(Descriptor(owning: number))
  }

  /// The next waiting connection, if any. Wraps `accept4`.
  public func accept() throws(SystemError) -> UnixSocket? {
    try nonBlockingCall("accept a client") { cposix_accept(descriptor.rawValue) }
      .map { UnixSocket(Descriptor(owning: $0)) }
  }

  /// Who connected. Wraps `SO_PEERCRED`.
  public func peer() throws(SystemError) -> (process: Int32, user: UInt32, group: UInt32) {
    var (process, user, group): (Int32, UInt32, UInt32) = (0, 0, 0)
    try systemCall("identify the peer") {
      cposix_peer_credentials(descriptor.rawValue, &process, &user, &group)
    }
    return (process, user, group)
  }

  /// The supplementary groups that the peer had when it connected. Wraps `SO_PEERGROUPS`.
  public func peerGroups() throws(SystemError) -> [UInt32] {
    var groups = [UInt32](repeating: 0, count: Int(NGROUPS_MAX))
    let count = try systemCall("identify the peer") {
      cposix_peer_groups(descriptor.rawValue, &groups, NGROUPS_MAX)
    }
    return Array(groups[..<Int(count)])
  }

  /// Sends some of `bytes`, with `descriptors` on the first. Nil if it would wait. Wraps `sendmsg`.
  public func send(
    _ bytes: ArraySlice<UInt8>, descriptors: [Descriptor] = [], waits: Bool
  ) throws(SystemError) -> Int? {
    let numbers = descriptors.map(\.rawValue)
    return try nonBlockingCall("send") {
      bytes.withUnsafeBytes {
        cposix_send(
          descriptor.rawValue, $0.baseAddress, $0.count, numbers, Int32(numbers.count), Self.flags(waits))
      }
    }
  }

  /// Sends all of `bytes`, waiting as needed.
  public func sendAll(_ bytes: [UInt8], descriptors: [Descriptor] = []) throws(SystemError) {
    var sent = 0
    while sent < bytes.count {
      sent += try send(bytes[sent...], descriptors: sent == 0 ? descriptors : [], waits: true) ?? 0
    }
  }

  /// Receives into `buffer`: 0 at the end, nil if it would wait. Descriptors that come along are
  /// discarded. Wraps `recv`.
  public func receive(into buffer: inout [UInt8], waits: Bool) throws(SystemError) -> Int? {
    let room = buffer.count
    return try nonBlockingCall("receive") { recv(descriptor.rawValue, &buffer, room, Self.flags(waits)) }
  }

  /// Like `receive(into:waits:)`, and appends the descriptors that come along. Wraps `recvmsg`.
  public func receive(
    into buffer: inout [UInt8], descriptors: inout [Descriptor], waits: Bool
  ) throws(SystemError) -> Int? {
    let room = buffer.count
    var arrived: Int32 = 0
    var numbers = InlineArray<8, Int32>(repeating: -1)
    precondition(numbers.count == CPOSIX_MAX_DESCRIPTORS)
    let count = try nonBlockingCall("receive") {
      withUnsafeMutableBytes(of: &numbers) {
        cposix_receive(
          descriptor.rawValue, &buffer, room, $0.baseAddress?.assumingMemoryBound(to: Int32.self), &arrived,
          Self.flags(waits))
      }
    }
    for index in 0..<Int(arrived) { descriptors.append(Descriptor(owning: numbers[index])) }
    return count
  }

  /// Makes a receive that waits give up, with nil, after this long. Wraps `SO_RCVTIMEO`.
  public func limitWaits(to limit: Duration) {
    var time = timeval(
      tv_sec: Int(limit.microseconds / 1_000_000), tv_usec: Int(limit.microseconds % 1_000_000))
    setsockopt(descriptor.rawValue, SOL_SOCKET, SO_RCVTIMEO, &time, socklen_t(MemoryLayout<timeval>.size))
  }

  /// Whether the peer has closed its end. Wraps `poll`.
  public var hasHungUp: Bool {
    var polled = pollfd(fd: descriptor.rawValue, events: 0, revents: 0)
    return poll(&polled, 1, 0) > 0
  }

  /// Makes the peer's sends fail. Wraps `shutdown`.
  public func stopReceiving() { shutdown(descriptor.rawValue, Int32(SHUT_RD)) }

  /// Tells the peer that nothing more will come. Wraps `shutdown`.
  public func stopSending() { shutdown(descriptor.rawValue, Int32(SHUT_WR)) }

  /// Ends the connection, also for a thread that waits on it. Wraps `shutdown`.
  public func hangUp() { shutdown(descriptor.rawValue, Int32(SHUT_RDWR)) }

  private static func flags(_ waits: Bool) -> Int32 { waits ? 0 : Int32(MSG_DONTWAIT) }

  private static func withAddress(
    _ path: String, _ verb: String, _ call: (UnsafePointer<sockaddr>, socklen_t) -> Int32
  ) throws(SystemError) {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    guard !path.isEmpty else { throw SystemError(.notFound, "\(verb) an empty path") }
    guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else {
      throw SystemError(.nameTooLong, "\(verb) \(path)")
    }
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    try systemCall("\(verb) \(path)") {
      withUnsafePointer(to: &address) {
        $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
          call($0, socklen_t(MemoryLayout<sockaddr_un>.size))
        }
      }
    }
  }
}
