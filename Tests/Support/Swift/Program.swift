import Glibc
import Posix

/// A program that a test has started, with all that it prints. Releasing it kills it.
public final class Program {
  public let process: ChildProcess

  private let name: String
  private let outputFile: Descriptor
  private let errorFile: Descriptor

  /// `arguments` begins with a path, or a name to find on `$PATH`. `environment` adds to the test's own.
  public init(_ arguments: [String], input: Descriptor? = nil, environment: [String: String] = [:]) throws {
    name = arguments[0]
    outputFile = try .memoryFile(named: "output")
    errorFile = try .memoryFile(named: "errors")
    process = try ChildProcess(
      Self.locate(name), arguments: arguments,
      environment: CurrentProcess.environment.merging(environment) { $1 },
      input: input, output: outputFile, errors: errorFile)
  }

  /// Runs a program to its end.
  public static func run(_ arguments: [String], input: [UInt8] = [], environment: [String: String] = [:])
    throws -> Program
  {
    let file = try Descriptor.memoryFile(named: "input")
    try file.write(input)
    lseek(file.rawValue, 0, SEEK_SET)
    let program = try Program(arguments, input: file, environment: environment)
    try program.wait()
    return program
  }

  /// What a program prints on standard output. It must succeed.
  public static func output(of arguments: [String], input: [UInt8] = []) throws -> [UInt8] {
    let program = try run(arguments, input: input)
    guard try program.wait() == .exited(0) else {
      throw TestFailure("\(arguments) failed: \(program.errors)")
    }
    return program.outputBytes
  }

  /// The path of one of this package's executables, which are built beside the tests.
  public static func built(_ name: String) -> String {
    FileSystem.parent(of: FileSystem.resolve(CurrentProcess.executable) ?? "") + "/" + name
  }

  public var outputBytes: [UInt8] { Self.contents(of: outputFile) }
  public var output: String { String(decoding: outputBytes, as: UTF8.self) }
  public var errors: String { String(decoding: Self.contents(of: errorFile), as: UTF8.self) }
  public var lines: [String] { output.split(separator: "\n").map(String.init) }

  public var isRunning: Bool { ProcessEntry(id: process.id).isRunning }

  /// Waits for the program to end.
  @discardableResult
  public func wait() throws -> ChildProcess.Ending {
    try waitUntil("\(name) to end; it said: \(errors)") { !isRunning }
    return process.wait()
  }

  private static func locate(_ name: String) throws -> String {
    if name.contains("/") { return name }
    let paths = (CurrentProcess.environment["PATH"] ?? "").split(separator: ":").map { "\($0)/\(name)" }
    guard let path = paths.first(where: { access($0, X_OK) == 0 }) else {
      throw TestFailure("\(name) is not installed; `make test` installs it")
    }
    return path
  }

  private static func contents(of file: Descriptor) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: (try? file.status().size) ?? 0)
    let count = bytes.withUnsafeMutableBytes { (try? file.read(into: $0, at: 0)) ?? 0 }
    return Array(bytes[..<count])
  }
}
