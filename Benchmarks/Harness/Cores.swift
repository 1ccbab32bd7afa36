import Posix

/// The cores that this process may run on, as a list such as "0-3,8".
func allowedCores() throws -> String {
  guard let cores = processStatus("Cpus_allowed_list", of: CurrentProcess.id) else {
    throw Spoiled("the allowed cores are unknown")
  }
  return cores
}

/// Keeps the main thread, and the processes that it starts from now on, to these cores.
func allow(cores: String) throws {
  let taskset = try ChildProcess(
    "/usr/bin/env", arguments: ["env", "taskset", "-cp", cores, "\(CurrentProcess.id)"])
  guard taskset.wait() == .exited(0) else { throw Spoiled("taskset could not choose the cores") }
}
