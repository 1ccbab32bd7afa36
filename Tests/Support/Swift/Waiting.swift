import Posix

/// Trouble in a test's surroundings, or a condition that never came true.
public struct TestFailure: Error, CustomStringConvertible {
  public let description: String

  public init(_ description: String) { self.description = description }
}

/// How long any wait lasts before it fails. Only a broken test gets there, so it is generous.
public let patience: Duration = .seconds(60)

/// Asks again and again, until `probe` has an answer.
public func waitFor<Value>(_ what: @autoclosure () -> String, _ probe: () throws -> Value?) throws -> Value {
  let deadline = Instant.now + patience
  while true {
    if let value = try probe() { return value }
    guard Instant.now < deadline else { throw TestFailure("gave up waiting for \(what())") }
    _ = try Descriptor.waitForInput([], until: .now + .milliseconds(2))
  }
}

/// Asks again and again, until `condition` holds.
public func waitUntil(_ what: @autoclosure () -> String, _ condition: () throws -> Bool) throws {
  _ = try waitFor(what()) { try condition() ? true : nil }
}
