import BridgeClient
import TestSupport
import Testing

/// Imports neither Posix nor TextureSink, which an outside package cannot depend on.
struct ClientImportTests {
  @Test func framesCanBeReadWithOnlyTheClientImported() throws {
    let daemon = try Daemon.showingNothing()
    defer { withExtendedLifetime(daemon) {} }
    let client = try daemon.connect()
    let reader: RingReader = try client.attach(textureID: client.startCamera())
    #expect(try reader.waitForFrame(timeout: patience))
    #expect(reader.withLatestFrame { frame, pixels in [frame.width, pixels.count] } == [320, 320 * 240 * 4])
    try client.stopCamera()
    #expect(throws: RingError.closed) { while try reader.waitForFrame(timeout: patience) {} }
  }
}
