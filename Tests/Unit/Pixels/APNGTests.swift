import Pixels
import TestSupport
import Testing

struct APNGTests {
  /// 3×1 pixels. Opaque black, grey and white; black at half strength blended over the last two,
  /// and then restored; a transparent pixel in place of the first; grey blended at the last, and then cleared; and
  /// a transparent pixel blended.
  private static let file: [UInt8] = [UInt8](
    hex: """
      89504e470d0a1a0a0000000d4948445200000003000000010804000000b1e9dc3f000000086163544c000000050000000041
      ad4f600000001a6663544c00000000000000030000000100000000000000000001000a00002ecb36210000000f4944415478
      9c6360f89ff2ffff7f000c8c0461aaed3fbd0000001a6663544c00000001000000020000000100000001000000000001000a
      0201e6e5d179000000116664415400000002789c63606860680000020501018ddffe8c0000001a6663544c00000003000000
      010000000100000000000000000001000a00002c9a09ed0000000f6664415400000004789c636060000000030001d131521c
      0000001a6663544c00000005000000010000000100000002000000000001000a0101f720c3810000000f6664415400000006
      789c6330fa0f000166013282a99a1b0000001a6663544c00000007000000010000000100000001000000000001000a00019a
      4f47280000000f6664415400000008789c636060000000030001d43b1f9d0000000049454e44ae426082
      """)

  private func pages(of file: [UInt8]) throws -> [[UInt8]?] {
    try file.withUnsafeBytes { bytes in
      let reader = try PageReader(bytes)
      var pages: [[UInt8]?] = []
      while reader.hasPage { pages.append(try? reader.nextPage().pixels) }
      return pages
    }
  }

  @Test func framesAreLaidOverOneAnother() throws {
    let expected: [[UInt8]] = [
      [0, 100, 255], [0, 49, 127], [255, 100, 255], [255, 100, 50], [255, 100, 255],
    ]
    #expect(try pages(of: Self.file) == expected)
  }

  @Test func fileThatIsCutShortAnywhereEndsWithAnError() throws {
    // The last four bytes are only the CRC of the end mark.
    for length in 8..<Self.file.count - 4 {
      #expect(try pages(of: Array(Self.file[..<length])).last == .some(nil), "\(length) bytes")
    }
  }
}
