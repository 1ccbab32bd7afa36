import Pixels
import Posix
import TestSupport
import Testing

@testable import CameraHost

/// Files of the least that each container needs. `make test-cameras` has those of real encoders.
struct CutClipTests {
  struct Sample: CustomTestStringConvertible {
    let testDescription: String
    /// A cut anywhere inside `last` must show.
    let first: [UInt8]
    let last: [UInt8]
    /// So much of `last` is needed to tell it from other bytes.
    let tellingBytes: Int

    init(_ name: String, _ first: [[UInt8]], last: [[UInt8]], tellingBytes: Int) {
      testDescription = name
      self.first = first.flatMap(\.self)
      self.last = last.flatMap(\.self)
      self.tellingBytes = tellingBytes
    }
  }

  private static let frames: [UInt8] = Array(1...40)

  private static func text(_ text: String) -> [UInt8] { Array(text.utf8) }
  private static func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }
  private static func box(_ name: String) -> [UInt8] { [0, 0, 0, 48] + text(name) + frames }

  private static let ebml: [UInt8] = [0x1a, 0x45, 0xdf, 0xa3, 0x80]
  private static let segment: [UInt8] = [0x18, 0x53, 0x80, 0x67]
  private static let packet: [UInt8] = [0x47] + zeros(187)

  static let samples: [Sample] = [
    Sample("MP4", [box("ftyp"), box("moov")], last: [box("mdat")], tellingBytes: 4),
    Sample(
      "MP4 of 64 bits", [box("ftyp"), box("moov")],
      last: [[0, 0, 0, 1], text("mdat"), zeros(7), [56], frames],
      tellingBytes: 4),
    Sample("fragments", [box("ftyp"), box("moov"), box("moof")], last: [box("mdat")], tellingBytes: 0),
    Sample("WebM", [ebml, segment, [0xa8]], last: [frames], tellingBytes: 0),
    Sample(
      "live WebM", [ebml, segment, [0xff, 0x1f, 0x43, 0xb6, 0x75, 0x7f, 0xff]],
      last: [[0xa3, 0x40, 40], frames],
      tellingBytes: 1),
    Sample("AVI", [text("RIFF"), [44, 0, 0, 0], text("AVI ")], last: [frames], tellingBytes: 0),
    Sample(
      "piped AVI", [text("RIFF"), [255, 255, 255, 255], text("AVI LIST"), zeros(4), text("movi")],
      last: [text("00dc"), [41, 0, 0, 0, 0], frames], tellingBytes: 4),
    Sample(
      "Ogg", [text("OggS"), zeros(23)], last: [text("OggS"), zeros(22), [1, 40], frames], tellingBytes: 4),
    Sample(
      "FLV", [text("FLV"), [1, 1, 0, 0, 0, 9], zeros(4)], last: [[9, 0, 0, 40], zeros(7), frames, zeros(4)],
      tellingBytes: 1),
    Sample(
      "WMV", [[0x30, 0x26, 0xb2, 0x75], zeros(12), [24], zeros(7)],
      last: [[0x36, 0x26, 0xb2, 0x75], zeros(12), [64], zeros(7), frames], tellingBytes: 17),
    Sample(
      "MPEG", [[0, 0, 1, 0xba, 0x21], zeros(7)], last: [[0, 0, 1, 0xe0, 0, 40], frames], tellingBytes: 4),
    Sample("MPEG-TS", [packet, packet, packet], last: [packet], tellingBytes: 1),
  ]

  private func file(_ bytes: [UInt8]) throws -> Descriptor {
    let file = try Descriptor.memoryFile(named: "clip")
    try file.write(bytes)
    return file
  }

  private func isCut(_ bytes: [UInt8]) throws -> Bool { try Container.isCutShort(file(bytes)) }

  @Test(arguments: samples)
  func cutShowsAndWholeFileGivesNoAlarm(sample: Sample) throws {
    #expect(try !isCut(sample.first + sample.last))
    for count in sample.tellingBytes..<sample.last.count {
      #expect(try isCut(sample.first + sample.last.prefix(count)), "cut after \(count)")
    }
  }

  @Test(arguments: samples)
  func bytesAfterAWholeFileAreNoCut(sample: Sample) throws {
    for trailer in [
      Self.zeros(3), Self.zeros(100), Self.text("\n"), Self.text("<html>Not a part of it</html>"),
    ] {
      #expect(try !isCut(sample.first + sample.last + trailer), "\(trailer)")
    }
  }

  @Test(arguments: samples)
  func lengthsOfAnySizeAreSurvived(sample: Sample) {
    let whole = sample.first + sample.last
    for start in 0..<min(whole.count, 120) {
      for filler: UInt8 in [0, 1, 0x7f, 0xff] {
        var bytes = whole
        for index in start..<min(start + 8, whole.count) { bytes[index] = filler }
        #expect(throws: Never.self) { try isCut(bytes) }
      }
    }
  }

  @Test func cutMJPEGGivesAnErrorOrLeavesItsLastPictureToTheDecoder() throws {
    let picture = try Image.pattern(width: 32, height: 16).jpeg()
    for count in 0...picture.count {
      let reader = MJPEGReader(try file(picture + picture.prefix(count)), path: "a")
      var frames = 0
      let ending = Result { while try reader.readFrame() != nil { frames += 1 } }
      #expect(frames == (count < 3 ? 1 : 2), "cut after \(count)")
      #expect(((try? ending.get()) == nil) == (1...2).contains(count), "cut after \(count)")
    }
  }
}
