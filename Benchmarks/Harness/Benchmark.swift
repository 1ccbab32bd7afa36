/// One measurement. To add one, define it in an extension and list it in `Bench`.
struct Benchmark: Sendable {
  let name: String
  /// Gets the path of the `bridged` program.
  let run: @Sendable (_ bridged: String) throws -> Comparison
}

/// A benchmark could not measure what it is meant to.
struct Spoiled: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}
