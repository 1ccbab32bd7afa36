import ChannelCodec
import TestSupport

extension SeededGenerator {
  /// Any value that Flutter's GTK codec can hold too: no NUL in a string, and no key twice.
  mutating func value(depth: Int = 3) -> ChannelValue {
    switch Int.random(in: 0..<(depth > 0 ? 16 : 10), using: &self) {
    case 0: return .null
    case 1: return .bool(.random(using: &self))
    case 2: return .int(integer())
    case 3: return .double(double())
    case 4: return .string(string())
    case 5: return .bytes(bytes(count()))
    case 6: return .int32List((0..<count()).map { _ in Int32(truncatingIfNeeded: next()) })
    case 7: return .int64List((0..<count()).map { _ in integer() })
    case 8: return .float32List((0..<count()).map { _ in Float(double()) })
    case 9: return .float64List((0..<count()).map { _ in double() })
    case 10..<13: return .list((0..<next() % 5).map { _ in value(depth: depth - 1) })
    default:
      return .map(
        (0..<Int64(next() % 5)).map { index in
          let keys: [ChannelValue] = [.int(index), "key \(index)", [.int(index), value(depth: 0)]]
          return ChannelValue.Entry(keys[Int(next() % 3)], value(depth: depth - 1))
        })
    }
  }

  mutating func string() -> String {
    let alphabet = ["a", "Z", " ", "\n", "\"", "é", "語", "😀"]
    return (0..<count()).map { _ in alphabet[Int(next() % 8)] }.joined()
  }

  /// Mostly small, and now and then around the end of the one-byte form.
  private mutating func count() -> Int { next() % 24 == 0 ? 252 + Int(next() % 5) : Int(next() % 9) }
  private mutating func integer() -> Int64 { Int64(truncatingIfNeeded: next()) >> (next() % 64) }
  private mutating func double() -> Double { Double(integer()) / 7 }
}
