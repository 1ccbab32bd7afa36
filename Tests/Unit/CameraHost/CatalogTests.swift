import Posix
import Testing

@testable import CameraHost

/// How the finds of several backends become one list. `make test-cameras` has the real backends.
struct CatalogTests {
  private final class Backend: CameraBackend {
    let searches: Locked<Int> = Locked(0)
    private let found: Result<[(camera: PlaybackCamera, rank: Sighting.Rank, hardware: String)], CameraError>

    init(_ found: (id: String, rank: Sighting.Rank, hardware: String)...) {
      self.found = .success(
        found.map { (PlaybackCamera(id: $0.id, name: "") { DemoScene() }, $0.rank, $0.hardware) })
    }

    init(failure: CameraError) { found = .failure(failure) }

    func camera(forArgument argument: String) -> (any BackendCamera)? { nil }

    func startSearch() -> Search {
      searches.withLock { $0 += 1 }
      return { [found] _ throws(CameraError) in
        try found.get().map { Sighting(camera: $0.camera, rank: $0.rank, hardware: $0.hardware) }
      }
    }
  }

  @Test func cameraThatTwoBackendsReachIsListedOnce() {
    let v4l2 = Backend(
      ("infrared", .infrared, "v4l2:0"), ("sensor", .needsLibcamera, "v4l2:1"), ("usb", .usable, "v4l2:2"))
    let libcamera = Backend(("csi", .usable, "libcamera:a"), ("usb again", .duplicate, "libcamera:b"))
    let pipeWire = Backend(
      ("usb again", .usable, "v4l2:2"), ("csi again", .usable, "libcamera:a"), ("virtual", .usable, "c"))
    let catalog = CameraCatalog(configured: [], backends: [v4l2, libcamera, pipeWire])
    #expect(catalog.sources().map(\.id) == ["usb", "csi", "virtual", "infrared"])
  }

  @Test func laterBackendIsAskedForTheDefaultOnlyIfNeedBe() throws {
    let libcamera = Backend(("csi", .usable, "libcamera:a"))
    func defaultID(rank: Sighting.Rank) throws -> String {
      try CameraCatalog(configured: [], backends: [Backend(("node", rank, "")), libcamera]).source(named: nil)
        .id
    }
    #expect(try defaultID(rank: .usable) == "node" && libcamera.searches.withLock { $0 } == 0)
    #expect(try defaultID(rank: .infrared) == "csi")
  }

  @Test func onlyAnUnnamedDefaultHasSubstitutesAndNoneIsInfraredOrRaw() throws {
    let v4l2 = Backend(("infrared", .infrared, "0"), ("first", .usable, "1"), ("second", .usable, "2"))
    let pipeWire = Backend(("bayer", .raw, "3"), ("virtual", .usable, "4"))
    let catalog = CameraCatalog(configured: [], backends: [v4l2, pipeWire])
    let first = try catalog.source(named: nil)
    #expect(first.id == "first" && first.substitutes().map(\.id) == ["second", "virtual"])
    #expect(catalog.sources().allSatisfy { !$0.isFirstChoice })
    #expect(try !CameraCatalog(configured: [.demo], backends: [v4l2]).source(named: nil).isFirstChoice)
  }

  @Test(arguments: [
    ("Integrated IR Camera: Integrate", true), ("HP IR Camera (V4L2)", true), ("Infrared_Cam", true),
    ("Integrated Camera: Integrated C", false), ("Arducam IR-CUT", false), ("RGB-IR Camera", false),
    ("imx708_noir", false), ("Iriun Webcam", false),
  ])
  func colourFormatsLeaveItToTheNameToShowInfrared(name: String, isInfrared: Bool) {
    #expect(Infrared.isSuggested(byName: name, formats: ["MJPG"]) == isInfrared)
  }

  @Test func failingBackendHidesNoOtherAndExplainsAnEmptyList() throws {
    let refusing = Backend(failure: .denied("no"))
    let both = CameraCatalog(configured: [], backends: [refusing, Backend(("usb", .usable, ""))])
    #expect(try both.sources().map(\.id) == ["usb"] && both.source(named: nil).id == "usb")
    #expect(throws: CameraError.denied("no")) {
      try CameraCatalog(configured: [], backends: [refusing]).source(named: nil)
    }
  }
}
