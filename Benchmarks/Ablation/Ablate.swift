import BarcodeScanner
import Foundation

/// Switches off each step of the scanner in turn, and prints what is lost and what is saved.
///
///     bridged-ablate FOLDER...
///
/// A picture is scanned again only without the steps that gave something in it, since no other can be missed.
@main
struct Ablate {
  private struct Account {
    var time: Duration = .zero
    /// The values that are no longer read, for each folder.
    var lost: [String: Int] = [:]
  }

  private static let pictureTypes: Set<String> = ["png", "jpg", "pgm", "webp"]

  private var accounts: [String: Account] = [:]

  static func main() throws {
    guard CommandLine.arguments.count > 1 else {
      FileHandle.standardError.write(Data("usage: bridged-ablate FOLDER...\n".utf8))
      exit(2)
    }
    var ablate = Ablate()
    for path in CommandLine.arguments.dropFirst() {
      let folder = URL(filePath: path)
      let files = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
      for file in files where pictureTypes.contains(file.pathExtension) {
        let picture = try Image(decoding: Array(Data(contentsOf: file))).converted(to: .gray)
        ablate.measure(picture, of: folder.lastPathComponent)
      }
    }
    ablate.printTable()
  }

  private mutating func measure(_ picture: Image, of set: String) {
    let whole = Ablation()
    let count = Self.countSymbols(in: picture, under: whole)
    for (step, time) in whole.times { accounts[step, default: Account()].time += time }
    for step in whole.fruitful where count > 0 {
      let left = Self.countSymbols(in: picture, under: Ablation(omitting: step))
      if left < count { accounts[step, default: Account()].lost[set, default: 0] += count - left }
    }
  }

  private static func countSymbols(in picture: Image, under ablation: Ablation) -> Int {
    picture.withView { Scanner(ablation: ablation).scanPicture($0, for: BarcodeFilter()).count }
  }

  private func printTable() {
    let total = accounts.values.reduce(Duration.zero) { $0 + $1.time }
    print("| Step | Share of the time | Lost without it | Where |\n|---|---|---|---|")
    for (step, account) in accounts.sorted(by: { $0.key < $1.key }) {
      let share = String(format: "%.1f%%", 100 * (account.time / total))
      let sets = account.lost.sorted(by: <).map { "\($0.key) \($0.value)" }.joined(separator: ", ")
      print("| \(step) | \(share) | \(account.lost.values.reduce(0, +)) | \(sets) |")
    }
  }
}
