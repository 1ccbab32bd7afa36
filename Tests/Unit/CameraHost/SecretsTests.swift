import Testing

@testable import CameraHost

struct SecretsTests {
  @Test(arguments: [
    ("rtsp://cam/door", "rtsp://cam/door"), ("RTSP://me:a@b:c d@cam:554/door", "rtsp://cam:554/door"),
    ("rtsps://token@[::1]/a?b=c", "rtsps://[::1]/a?b=c"),
    ("rtsp://cam/a?user=me&Password=x;y&channel=2", "rtsp://cam/a?user=me&Password=***&channel=2"),
    ("rtsp://cam/user=me_password=a_b_channel=1.sdp", "rtsp://cam/user=me_password=***_channel=1.sdp"),
  ])
  func addressIsShownWithoutItsPassword(address: String, shown: String) throws {
    #expect(try RTSPAddress.parse(address)?.secrets.redacted == shown)
  }

  @Test func loginIsSplitAtItsFirstColonAndLastAt() throws {
    let address = try RTSPAddress.parse("rtsp://me:a@b:c@cam/door")
    #expect(address == RTSPAddress(location: "rtsp://cam/door", user: "me", password: "a@b:c"))
  }

  @Test(arguments: ["rtsp://me:s3cret/x@cam/door", "rtsp://me:s3cret#@cam", "rtsp://me:s3cret@", "rtsp://"])
  func addressThatCannotBeSplitIsRefusedUnquoted(address: String) throws {
    let error = try #require(throws: CameraError.self) { try RTSPAddress.parse(address) }
    #expect(!error.description.contains("s3cret"))
  }

  @Test(arguments: [
    ("gst:rtspsrc location=\"rtsp://me:a b!@cam/x\" ! b", "gst:rtspsrc location=\"rtsp://cam/x\" ! b"),
    ("gst:rtspsrc user-pw = \"a \\\" b\" ! c", "gst:rtspsrc user-pw = *** ! c"),
    (
      "gst:srtsrc passphrase=abc ! x264enc key-int-max=3", "gst:srtsrc passphrase=*** ! x264enc key-int-max=3"
    ),
  ])
  func pipelineIsShownWithoutItsPasswords(pipeline: String, shown: String) {
    #expect(Secrets(in: pipeline).redacted == shown)
  }

  @Test func messageIsWithheldOnlyIfItQuotesThePassword() {
    let secrets = Secrets(in: "gst:a location=http://me:open@cam")
    #expect(secrets.screen("Cannot reach http://me:open@cam") == "Cannot reach http://cam")
    #expect(!secrets.screen("Could not open it").contains("Could not"))
  }
}
