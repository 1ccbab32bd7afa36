import Pixels
import TestSupport
import Testing

struct MJPEGTests {
  private let picture = Image.pattern(width: 67, height: 43)
  private let converter = FrameConverter()
  private let file: [UInt8]

  init() throws { file = try picture.jpeg() }

  private func convert(_ bytes: [UInt8], size: PixelSize? = nil) throws -> Image {
    try bytes.withUnsafeBytes {
      try converter.images(of: RawFrame(.jpeg, size: size ?? picture.size, bytes: $0))
    }
    .rgba
  }

  /// The segments before the picture's data, the start of scan being the last.
  private var segments: [(marker: UInt8, range: Range<Int>)] {
    var found: [(marker: UInt8, range: Range<Int>)] = []
    while found.last?.marker != 0xda {
      let start = found.last?.range.upperBound ?? 2
      found.append((file[start + 1], start..<start + 2 + Int(file[start + 2]) * 256 + Int(file[start + 3])))
    }
    return found
  }

  private func inserting(_ bytes: [UInt8], at offset: Int) -> [UInt8] {
    file[..<offset] + bytes + file[offset...]
  }

  @Test func frameHasThePicturesColours() throws {
    // What quality 95 and halved chroma may lose on a smooth picture.
    #expect(zip(try convert(file).pixels, picture.pixels).allSatisfy { abs(Int($0) - Int($1)) <= 8 })
  }

  @Test func frameWithoutHuffmanTablesUsesTheStandardOnes() throws {
    var bare = file
    for (marker, range) in segments.reversed() where marker == 0xc4 { bare.removeSubrange(range) }
    try #require(bare.count < file.count)
    // First, so that the decoder cannot have kept the tables from the whole file.
    let decoded = try convert(bare)
    #expect(try decoded == convert(file))
  }

  @Test func extraneousBytesAreHarmless() throws {
    let expected = try convert(file)
    for offset in [segments[1].range.lowerBound, file.count - 2, file.count] {
      #expect(try convert(inserting(Array(repeating: 0x55, count: 40), at: offset)) == expected)
    }
  }

  @Test func frameCutAnywhereIsRefusedAndCostsOnlyItself() throws {
    let expected = try convert(file)
    for count in 0..<file.count - 2 {
      try #require(throws: ImageError.self, "cut at \(count)") { try convert(Array(file[..<count])) }
      try #require((try? convert(file)) == expected, "after a cut at \(count)")
    }
  }

  @Test(arguments: [[], [0xff], [UInt8](repeating: 0, count: 4096)])
  func pictureThatLacksOnlyItsEndMarkerIsWhole(tail: [UInt8]) throws {
    let unmarked = file.dropLast(2) + tail
    #expect(try convert(Array(unmarked)) == convert(file))
    #expect(try Image(decoding: Array(unmarked)) == Image(decoding: file))
    #expect(throws: ImageError.self) { try convert(file.dropLast(200) + tail) }
  }

  @Test func cutIsNotHiddenByAnEndMarkerOrByExtraneousBytes() throws {
    let noisy = inserting([1, 2, 3], at: segments[1].range.lowerBound)
    #expect(throws: ImageError.self) { try convert(file.dropLast(200) + [0xff, 0xd9]) }
    #expect(throws: ImageError.self) { try convert(noisy.dropLast(200)) }
  }

  @Test func frameOfAnotherSizeIsRefused() {
    #expect(throws: ImageError.damaged("the JPEG is 67x43, not 32x32")) {
      try convert(file, size: PixelSize(width: 32, height: 32))
    }
  }
}
