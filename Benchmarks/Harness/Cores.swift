import Posix

/// The cores that this process may run on, as a list such as "0-3,8".
func allowedCores() throws -> String {
  let status = String(
    decoding: try Descriptor.open("/proc/self/status").readToEnd(limit: 1 << 20), as: UTF8.self)
  let line = status.split(separator: "\n").first { $0.hasPrefix("Cpus_allowed_list:") }
  guard let cores = line?.split(separator: "\t").last else { throw Spoiled("the allowed cores are unknown") }
  return String(cores)
}

/// Keeps the main thread, and the processes that it starts from now on, to these cores.
func allow(cores: String) throws {
  let taskset = try ChildProcess(
    "/usr/bin/env", arguments: ["env", "taskset", "-cp", cores, "\(CurrentProcess.id)"])
  guard taskset.wait() == .exited(0) else { throw Spoiled("taskset could not choose the cores") }
}
