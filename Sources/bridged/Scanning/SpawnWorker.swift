import Posix
import Sandbox

/// Starts `bridged worker`, and returns it with the socket that it reads.
func spawnWorker() throws(SystemError) -> (process: ChildProcess, socket: UnixSocket) {
  _ = reportSandboxOnce
  let (ours, theirs) = try UnixSocket.pair()
  var environment = CurrentProcess.leastEnvironment()
  // The decoders flood stderr, so it goes nowhere; a crash report there would only delay the restart.
  environment["SWIFT_BACKTRACE"] = "enable=no"
  let process = try ChildProcess(
    CurrentProcess.executable, arguments: ["bridged", "worker"], environment: environment,
    input: theirs.descriptor)
  return (process, ours)
}

private let reportSandboxOnce: Void = {
  if let shortfall = Sandbox.shortfall { log(shortfall) }
}()
