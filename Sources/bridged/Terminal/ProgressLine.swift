import Posix

/// How far some work has got, on the last line of a terminal. It shows nothing elsewhere or for little work.
struct ProgressLine {
  private static let fewestItems: Int = 10

  private let total: Int
  private let isShown: Bool

  /// - Parameter total: How many files there are to scan, if that is the work.
  init(total: Int = .max) {
    self.total = total
    isShown = total >= Self.fewestItems && Descriptor.standardError.isTerminal
  }

  func show(done: Int) { show("scanning \(done + 1) of \(total)") }

  func show(_ text: String) {
    if isShown { try? Descriptor.standardError.write(Array("\r\u{1b}[K\(text)".utf8)) }
  }

  /// Call this before anything else is printed.
  func clear() { show("") }
}
