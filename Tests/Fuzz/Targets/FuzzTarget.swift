/// One parser, with what must hold for any input and some inputs to start from.
public struct FuzzTarget: Sendable, CustomStringConvertible {
  public static let all: [FuzzTarget] = [
    .codec, .framing, .y4m, .mjpeg, .pnm, .tiff, .gif, .bmp, .png, .exif, .content, .grid, .codewords,
    .dataBar, .scanner, .memory, .typed, .document,
  ]

  public let name: String
  /// Inputs that the parser accepts.
  public let seeds: @Sendable () throws -> [[UInt8]]
  /// Says whether the parser accepted the input, and throws if it broke a promise.
  public let check: @Sendable ([UInt8]) throws -> Bool

  public var description: String { name }
}

struct BrokenPromise: Error, CustomStringConvertible {
  let description: String
}

func promise(_ claim: String, _ holds: Bool) throws {
  guard holds else { throw BrokenPromise(description: "not true: \(claim)") }
}

extension [UInt8] {
  init(_ text: String) { self.init(text.utf8) }

  init(_ number: Int, bytes: Int, bigEndian: Bool = true) {
    self = (0..<bytes).map { UInt8(truncatingIfNeeded: number >> (8 * (bigEndian ? bytes - 1 - $0 : $0))) }
  }

  /// Bytes that differ from their neighbours.
  static func ramp(_ count: Int) -> [UInt8] { (0..<count).map { UInt8(truncatingIfNeeded: $0 * 37) } }

  /// Lends a copy in an allocation of exactly this size, so that AddressSanitizer sees a read just outside.
  func withExactCopy<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
    let copy = UnsafeMutableRawBufferPointer.allocate(byteCount: count, alignment: 1)
    defer { copy.deallocate() }
    withUnsafeBytes { copy.copyMemory(from: $0) }
    return try body(UnsafeRawBufferPointer(copy))
  }
}
