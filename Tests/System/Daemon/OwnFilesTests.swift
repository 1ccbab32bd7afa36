import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

struct OwnFilesTests {
  /// SwiftPM has a program look in its own folder first, so a library that lies there is as one in a bundle.
  @Test func workersStartAfterTheProgramAndItsLibraryAreReplaced() throws {
    let folder = try TemporaryFolder()
    let listing = String(decoding: try Program.output(of: ["ldd", Daemon.binary]), as: UTF8.self)
    let library = String(try #require(listing.split(separator: " ").first { $0.contains("/libZXing.so") }))
    let names = ["bridged", FileSystem.name(of: library)]
    _ = try Program.output(of: ["cp", "--dereference", Daemon.binary, library, folder.path])
    let picture = try folder.write(PNG.encode(Label.picture()), to: "label.png")
    let daemon = try Daemon(cameras: [picture], program: [folder["bridged"]])
    try #require(readText("/proc/\(daemon.process.id)/maps").contains(folder[names[1]]))

    for name in names {
      try FileSystem.remove(folder[name])
      try folder.write(Array("another version".utf8), to: name)
    }
    let client = try daemon.connect()
    #expect(try client.analyzeImage(readFile(picture)).map(\.text) == [Label.text])
    try client.startCamera()
    #expect(try client.freshTexts(count: 1) == [Label.text])
  }
}
