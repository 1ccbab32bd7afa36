import Posix
import Sandbox

/// Starts `bridged worker`, and returns it with the socket that it reads.
func spawnWorker() throws(SystemError) -> (process: ChildProcess, socket: UnixSocket) {
  _ = reportSandboxOnce
  let (ours, theirs) = try UnixSocket.pair()
  var environment = CurrentProcess.environment.filter { name, _ in
    workerVariables.contains(where: name.hasPrefix)
  }
  // The decoders flood stderr, so it goes nowhere; a crash report there would only delay the restart.
  environment["SWIFT_BACKTRACE"] = "enable=no"
  let process = try ChildProcess(
    CurrentProcess.executable, arguments: ["bridged", "worker"], environment: environment,
    input: theirs.descriptor)
  return (process, ours)
}

/// The starts of the names of the variables that a worker gets: those of the loader, the runtimes, the
/// sanitizers and QEMU. The rest of the environment may hold secrets.
private let workerVariables: [String] = [
  "LD_", "GLIBC_", "MALLOC_", "GCONV_", "SWIFT_", "ASAN_", "LSAN_", "TSAN_", "LLVM_", "QEMU_",
]

private let reportSandboxOnce: Void = {
  if let shortfall = Sandbox.shortfall { log(shortfall) }
}()
