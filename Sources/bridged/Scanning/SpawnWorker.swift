import Documents
import Posix
import Sandbox

/// Starts `bridged worker`, and returns it with the socket that it reads.
/// - Parameter documents: The formats whose libraries it is to load, which it cannot do once it is confined.
func spawnWorker(reading documents: Set<DocumentFormat> = []) throws(SystemError) -> (
  process: ChildProcess, socket: UnixSocket
) {
  _ = reportSandboxOnce
  return try ChildProcess.helper(
    ["worker"] + documents.map(\.rawValue), environment: CurrentProcess.leastEnvironment())
}

private let reportSandboxOnce: Void = {
  if let shortfall = Sandbox.shortfall { log(shortfall) }
}()
