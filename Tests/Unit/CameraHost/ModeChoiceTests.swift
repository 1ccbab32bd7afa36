import Pixels
import Testing

@testable import CameraHost

struct ModeChoiceTests {
  private func mode(_ format: String, _ width: Int, _ height: Int, _ rate: Double?) -> CameraMode {
    CameraMode(format: format, size: PixelSize(width: width, height: height), framesPerSecond: rate)
  }

  /// The choice, which must not depend on the order in which a driver lists its modes.
  private func best(_ modes: CameraMode..., width: Int = 1920, height: Int = 1080, rate: Double = 30) -> Int?
  {
    var settings = CameraSettings()
    (settings.size, settings.framesPerSecond) = (PixelSize(width: width, height: height), rate)
    let chosen = CameraMode.ranked(modes, for: settings, preferred: ["YUYV", "MJPG"]).first
    #expect(chosen == CameraMode.ranked(modes.reversed(), for: settings, preferred: ["YUYV", "MJPG"]).first)
    return chosen.flatMap(modes.firstIndex)
  }

  @Test func fullFrameRateBeatsThePreferredFormat() {
    #expect(best(mode("YUYV", 1920, 1080, 5), mode("MJPG", 1920, 1080, 30), mode("YUYV", 640, 480, 30)) == 1)
  }

  @Test func preferredFormatWinsAtNearlyTheSameRate() {
    #expect(best(mode("MJPG", 1920, 1080, 30), mode("YUYV", 1920, 1080, 29.97)) == 1)
  }

  @Test func nearestSizeIsTaken() {
    let (small, medium, large) = (
      mode("YUYV", 640, 480, 30), mode("YUYV", 1280, 720, 30), mode("YUYV", 3840, 2160, 30)
    )
    #expect(best(small, medium, large) == 1)
    #expect(best(small, medium, large, width: 700, height: 500) == 0)
    #expect(best(small, medium, large, width: 8000, height: 6000) == 2)
  }

  @Test func askedRateIsTakenAndTooFastBeatsTooSlow() {
    let (slow, fast) = (mode("YUYV", 1920, 1080, 15), mode("YUYV", 1920, 1080, 60))
    #expect(best(slow, fast) == 1)
    #expect(best(slow, fast, rate: 15) == 0)
  }

  @Test func unknownRateBeatsOneKnownToBeSlow() {
    #expect(best(mode("YUYV", 1920, 1080, 5), mode("MJPG", 1920, 1080, nil)) == 1)
  }

  @Test func silentModesYieldInTurnAndAreTriedAgainOnceAllHaveFailed() {
    let ranked = [30, 25, 20].map { mode("MJPG", 1920, 1080, $0) } + [mode("MJPG", 1280, 720, 30)]
    var history = ModeHistory()
    let tried = (0..<5).map { _ in
      let next = history.reorder(ranked)[0]
      history.noteFailure(of: next)
      return ranked.firstIndex(of: next)
    }
    // After two rates of one size, another size goes first.
    #expect(tried == [0, 1, 3, 2, 0])
  }

  @Test func modeThatHasWorkedIsKeptThroughAStall() {
    let ranked = [mode("MJPG", 1920, 1080, 30), mode("MJPG", 1280, 720, 30), mode("MJPG", 640, 480, 30)]
    var history = ModeHistory()
    history.noteFailure(of: ranked[0])
    history.noteGoodFrame(in: ranked[1])
    history.noteFailure(of: ranked[1])
    #expect(history.reorder(ranked).first == ranked[1])
  }

  @Test func formatThatCannotBeConvertedIsNeverChosen() {
    #expect(best(mode("H264", 1920, 1080, 30), mode("YUYV", 320, 240, 5)) == 1)
    #expect(best(mode("H264", 1920, 1080, 30)) == nil)
  }
}
