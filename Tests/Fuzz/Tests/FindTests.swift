import Pixels
import TestSupport
import Testing

/// What the fuzzer has found, each cut down to its cause.
struct FindTests {
  @Test(.enabled(if: Sanitizer.current == nil, "a sanitizer cannot start under a limit on memory"))
  func y4mHeaderAloneReservesNoMemory() throws {
    let folder = try TemporaryFolder()
    let clip = try folder.write(y4m("W10000 H10000 C444", frames: [[]]), to: "a.y4m")
    let serve = try Program.run([
      "prlimit", "--data=\(128 << 20)", Daemon.binary, "serve", "--socket", folder["socket"], "--camera",
      clip,
    ])
    #expect(try serve.wait() == .exited(2))
    #expect(serve.errors.contains("holds no whole frame"), "\(serve.errors)")
  }

  /// The library reports such a JPEG as a mere warning, and writes no pixels.
  @Test func harmlessJPEGWarningDoesNotHideAFatalError() throws {
    var file = try Image.pattern(width: 16, height: 8).jpeg()
    let table = try #require(file.indices.first { file[$0...].starts(with: [0xff, 0xdb]) })
    file.insert(contentsOf: [1, 2, 3], at: table)
    #expect(throws: Never.self) { try Image(decoding: file) }
    // The table becomes a comment.
    file[table + 4] = 0xfe
    let error = #expect(throws: ImageError.self) { try Image(decoding: file) }
    #expect(error?.description.contains("Quantization table") == true)
  }
}
