/// `hello`, and the events that it turns on.
package enum Greeting {
  package static let method: String = "hello"
  package static let heartbeat: String = "onHeartbeat"
  package static let memory: String = "onItemMemory"

  /// Of the daemon and of its clients alike.
  package static let version: String = "0.5.0"
  /// The code of the error for a daemon that is older than its client.
  package static let tooOld: String = "unsupported"

  package static let heartbeatInterval: Duration = .seconds(1)
  /// A daemon that misses three heartbeats has stopped answering, and so has a scanner that is silent as long.
  /// An app thus hears of either within 5 s.
  package static let longestSilence: Duration = .milliseconds(3500)

  package static func call(memory bytes: [UInt8]) -> MethodCall { MethodCall(memory, .bytes(bytes)) }

  /// Throws unless the daemon that gave this answer has all that this version of the client uses.
  package static func check(_ answer: MethodResponse) throws(MethodError) {
    func release(_ version: String) -> [Int] {
      version.split(separator: ".").prefix(2).compactMap { Int($0) }
    }
    switch answer {
    case .error(let error): throw error
    case .success(let result):
      if !release(result["version"]?.string ?? "").lexicographicallyPrecedes(release(version)) { return }
    case .notImplemented: break
    }
    throw MethodError(
      code: tooOld,
      message:
        "the daemon is older than this client's \(version); install the newer bridged, and restart the daemon "
        + "(`systemctl --user restart bridged`, if that runs it)")
  }
}
