import CGStreamer
import Posix

/// One of a recorder's pipelines. Releasing it stops it.
final class Bin {
  /// `GST_RESOURCE_ERROR_NO_SPACE_LEFT`, and `GST_RESOURCE_ERROR_WRITE`.
  private static let noSpaceLeft: Int32 = 14
  private static let cannotWrite: Int32 = 10

  private let pipeline: GObject
  private let bus: GObject

  /// - Parameter description: In the syntax of `gst-launch-1.0`.
  init(_ description: String) throws(RecorderFault) {
    let parsed: Handle?
    do {
      parsed = try GLibError.check { Gst.parse(description, nil, Gst.parseErrorsAreFatal, $0) }
    } catch {
      throw .failed("GStreamer cannot record: \(error.message)")
    }
    guard let pipeline = GObject(parsed), let bus = GObject(Gst.bus(pipeline.handle)) else {
      throw .failed("GStreamer made no pipeline")
    }
    self.pipeline = pipeline
    self.bus = bus
  }

  deinit { stop() }

  func element(_ name: String) throws(RecorderFault) -> GObject {
    guard let element = GObject(Gst.elementNamed(pipeline.handle, name)) else {
      throw .failed("the pipeline has no \(name)")
    }
    return element
  }

  func play() throws(RecorderFault) {
    guard pipeline.setState(.playing) == .failure else { return }
    try check()
    throw .failed("GStreamer does not start")
  }

  func stop() { pipeline.setState(.null) }

  /// Throws the oldest error, if there has been one.
  func check() throws(RecorderFault) { _ = try hasEnded(waiting: .zero) }

  /// Whether the streams have run to their end, by now or within `limit`.
  func hasEnded(waiting limit: Duration) throws(RecorderFault) -> Bool {
    let nanoseconds = UInt64(limit.microseconds) * 1000
    guard let message = Gst.awaitMessage(bus.handle, nanoseconds, Gst.errorMessage | Gst.endMessage) else {
      return false
    }
    defer { Gst.release(message) }
    if message.load(as: CGstMessage.self).kind == Gst.endMessage { return true }
    var details: UnsafeMutablePointer<CChar>?
    do {
      try GLibError.check { error in
        withUnsafeMutablePointer(to: &details) { Gst.parseError(message, error, $0) }
      }
    } catch {
      throw Self.explain(error, details: String(taking: details))
    }
    return false
  }

  private static func explain(_ error: GLibError, details: String?) -> RecorderFault {
    guard error.domain == "gst-resource-error-quark" else { return .failed(error.message) }
    if error.code == noSpaceLeft { return .diskFull }
    // Only the end of the details has the system's own words, such as "Disk quota exceeded".
    guard error.code == cannotWrite, let cause = details?.split(separator: ":").last else {
      return .failed(error.message)
    }
    return .failed("cannot write the file:\(cause)")
  }
}
