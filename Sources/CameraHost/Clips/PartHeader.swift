import Posix

/// The first bytes of one part of a file. Those beyond the file's end read as zeros.
struct PartHeader {
  /// From the part's start to the file's end.
  let bytesLeft: Int

  private let bytes: [UInt8]

  init(in file: Descriptor, at offset: Int, count: Int) throws(SystemError) {
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: count, alignment: 1)
    defer { buffer.deallocate() }
    bytes = Array(buffer[..<(try file.read(into: buffer, at: offset))])
    bytesLeft = try file.status().size - offset
  }

  var count: Int { bytes.count }

  subscript(index: Int) -> UInt8 { index < bytes.count ? bytes[index] : 0 }

  func text(_ range: Range<Int>) -> String { String(decoding: range.map { self[$0] }, as: UTF8.self) }

  /// A number that is too large comes out as `Int.max`.
  func bigEndian(_ range: Range<Int>) -> Int { number(from: range) }
  func littleEndian(_ range: Range<Int>) -> Int { number(from: range.reversed()) }

  private func number(from indices: some Sequence<Int>) -> Int {
    Int(clamping: indices.reduce(UInt64(0)) { $0 << 8 | UInt64(self[$1]) })
  }
}
