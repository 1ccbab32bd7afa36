import Posix

/// A count of work done, on the last line of a terminal. It shows nothing elsewhere or for little work.
struct ProgressLine {
  private static let fewestItems: Int = 10

  private let total: Int
  private let isShown: Bool

  init(total: Int) {
    self.total = total
    isShown = total >= Self.fewestItems && Descriptor.standardError.isTerminal
  }

  func show(done: Int) { draw("scanning \(done + 1) of \(total)") }

  /// Call this before anything else is printed.
  func clear() { draw("") }

  private func draw(_ text: String) {
    if isShown { try? Descriptor.standardError.write(Array("\r\u{1b}[K\(text)".utf8)) }
  }
}
