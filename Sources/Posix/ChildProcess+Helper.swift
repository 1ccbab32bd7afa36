extension ChildProcess {
  /// Starts one of the program's own helpers, and returns it with the socket that is its standard input.
  /// - Parameter arguments: The words after the program's name.
  public static func helper(
    _ arguments: [String], environment: [String: String], program: String = CurrentProcess.executable
  ) throws(SystemError) -> (process: ChildProcess, socket: UnixSocket) {
    let (ours, theirs) = try UnixSocket.pair()
    // Its standard error goes nowhere: decoders flood it, and plugins print passwords there. A crash report
    // would therefore only delay the restart.
    let environment = environment.merging(["SWIFT_BACKTRACE": "enable=no"]) { $1 }
    let process = try ChildProcess(
      program, arguments: ["bridged"] + arguments, environment: environment, input: theirs.descriptor)
    return (process, ours)
  }
}
