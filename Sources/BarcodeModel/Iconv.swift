import Glibc

/// The C library's converter from one character set to UTF-8. Use each from one thread at a time.
final class Iconv {
  /// No set makes more UTF-8 than this of one byte.
  private static let mostBytesPerByte: Int = 4

  private let handle: iconv_t

  /// Nil if this machine lacks the set. Wraps `iconv_open`.
  init?(from name: String) {
    guard let handle = iconv_open("UTF-8", name), Int(bitPattern: handle) != -1 else { return nil }
    self.handle = handle
  }

  deinit { iconv_close(handle) }

  /// Takes bytes off the front, up to the first that is not valid, and gives their text. Wraps `iconv`.
  func takeText(from bytes: inout ArraySlice<UInt8>) -> String {
    var unread = bytes.count
    let capacity = Self.mostBytesPerByte * (bytes.count + 1)
    let text = String(unsafeUninitializedCapacity: capacity) { output in
      var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
      var room = capacity
      bytes.withUnsafeBytes { input in
        var source = UnsafeMutableRawPointer(mutating: input.baseAddress)?.assumingMemoryBound(to: CChar.self)
        _ = iconv(handle, &source, &unread, &target, &room)
      }
      // This gives up a last letter that was held back in case an accent followed.
      _ = iconv(handle, nil, nil, &target, &room)
      return capacity - room
    }
    bytes = bytes.suffix(unread)
    return text
  }
}
