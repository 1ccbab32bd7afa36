import CameraHost
import Pixels
import Posix
import TestSupport
import Testing

@testable import bridged

@MainActor
struct KeptFramesTests {
  private let kept = KeptFrames(maxBytes: (perOwner: 400, total: 600))
  private let owners = [Int.self, UInt.self, Bool.self].map { (type: Any.Type) in ObjectIdentifier(type) }

  private func frame(_ number: Int, bytes: Int = 100) -> CapturedFrame {
    Image.sheet(width: bytes, height: 1).withView {
      let frame = CapturedFrame(
        borrowing: RawFrame($0), number: UInt64(number), captured: .now, orientation: .upright)
      frame.endLoan()
      return frame
    }
  }

  private func numbers(of owner: Int) -> [Int] {
    (1...20).filter { kept.frame(numbered: $0, of: owners[owner]) != nil }
  }

  @Test func ownerWithTheMostGivesWay() {
    kept.keep(frame(1), for: owners[0], atMost: 16)
    for number in 2...9 { kept.keep(frame(number), for: owners[1], atMost: 16) }
    #expect(numbers(of: 1) == [6, 7, 8, 9])
    for number in 10...11 { kept.keep(frame(number), for: owners[2], atMost: 16) }
    #expect([0, 1, 2].map(numbers) == [[1], [7, 8, 9], [10, 11]])
    #expect(kept.byteCount == 600)
  }

  @Test func sharedFrameCountsOnceAndIsKeptHoweverLarge() {
    let large = frame(1, bytes: 1000)
    for owner in owners { kept.keep(large, for: owner, atMost: 16) }
    #expect([0, 1, 2].map(numbers) == [[1], [1], [1]] && kept.byteCount == 1000)
    for owner in owners { kept.trim(owner, to: 0) }
    #expect(kept.byteCount == 0)
  }
}
