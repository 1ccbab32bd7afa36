// A ring's reader in a process of its own, for TextureSinkTests: RingReaderHelper BEHAVIOUR COUNT.
//
// The ring's descriptors arrive on standard input. Every byte of frame n is n's low byte. It prints
// "ready" once it has its first frame, then "whole N torn M" when it has checked COUNT of them.
import CRing
import Glibc
import Posix
import TextureSink

enum Behaviour: String {
  case fast
  /// Holds each frame while the writer goes round the whole ring.
  case slow
  /// Stops itself with SIGSTOP while it holds a frame.
  case frozen
  /// Stores nonsense as its pin until it is killed.
  case garbage
  /// Drops its pin before it reads, so that its frames do tear.
  case careless
}

func say(_ line: String) throws { try Descriptor.standardOutput.write(Array("\(line)\n".utf8)) }

func run(_ behaviour: Behaviour, count: Int) throws {
  var (buffer, descriptors): ([UInt8], [Descriptor]) = ([0], [])
  _ = try UnixSocket(.standardInput).receive(into: &buffer, descriptors: &descriptors, waits: true)
  let reader = try RingReader(RingAccess(descriptors: descriptors))
  let header = try Mapping(descriptors[0], size: MemoryLayout<BridgedRing>.size, writable: false)
  let pinMemory = try Mapping(descriptors[1], size: MemoryLayout<BridgedPin>.size, writable: true)
  defer { withExtendedLifetime((header, pinMemory)) {} }
  let ring = header.base.assumingMemoryBound(to: BridgedRing.self)
  let pin = pinMemory.base.assumingMemoryBound(to: BridgedPin.self)

  if behaviour == .garbage {
    try say("ready")
    for step in UInt64(1)... {
      bridged_pin_store(pin, step &* 0x9e37_79b9_7f4a_7c15)
      if step % 1024 == 0 { _ = try reader.waitForFrame(until: nil) }
    }
  }

  var (whole, torn) = (0, 0)
  while whole + torn < count, try reader.waitForFrame(until: nil) {
    try reader.withLatestFrame { frame, pixels in
      if whole + torn == 0 { try say("ready") }
      if behaviour == .frozen { raise(SIGSTOP) }
      if behaviour == .careless { bridged_pin_store(pin, 0) }
      while behaviour != .fast, bridged_ring_latest(ring) >> 8 <= frame.number + UInt64(BRIDGED_RING_SLOTS) {
        _ = try reader.waitForFrame(until: nil)
      }
      let expected = [UInt8](repeating: UInt8(truncatingIfNeeded: frame.number), count: pixels.count)
      let isWhole =
        frame.timestamp.microseconds == frame.number
        && pixels.baseAddress.map { memcmp($0, expected, expected.count) } == 0
      if isWhole { whole += 1 } else { torn += 1 }
    }
  }
  try say("whole \(whole) torn \(torn)")
}

let words = CommandLine.arguments
guard words.count == 3, let behaviour = Behaviour(rawValue: words[1]), let count = Int(words[2]) else {
  fatalError("usage: RingReaderHelper BEHAVIOUR COUNT")
}
try run(behaviour, count: count)
