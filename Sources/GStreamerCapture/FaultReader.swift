import CGStreamer
import CameraHost

/// Reads a pipeline's errors, and says what each means for the kind of camera that it is.
final class FaultReader {
  enum Origin { case device, recording, server, custom }

  /// The codes of `GstResourceError` that have a cure of their own.
  private enum ResourceFault: Int32 {
    case notFound = 3
    case busy = 4
    case cannotOpen = 7
    case notAuthorized = 15
  }

  private let bus: GObject
  private let origin: Origin
  /// The decoders that were looked for in vain. That matters only if an error follows: a subtitle needs none.
  private var missingDecoders: [String] = []

  init(_ pipeline: GObject, origin: Origin) throws(CameraError) {
    guard let bus = GObject(Gst.bus(pipeline.handle)) else { throw .failed("the pipeline has no bus") }
    self.bus = bus
    self.origin = origin
  }

  /// The oldest error, if there is one. Other messages are discarded.
  func next() -> CameraError? {
    while let message = Gst.popMessage(bus.handle, Gst.errorMessage | Gst.elementMessage) {
      defer { Gst.release(message) }
      if message.load(as: CGstMessage.self).kind == Gst.errorMessage {
        do { try GLibError.check { Gst.parseError(message, $0, nil) } } catch { return explain(error) }
      } else if let fields = Gst.messageStructure(message).map(Structure.init),
        fields.name == "missing-plugin"
      {
        missingDecoders.append(fields.string("name") ?? "decoder")
      }
    }
    return nil
  }

  private func explain(_ error: GLibError) -> CameraError {
    let fault = error.domain == "gst-resource-error-quark" ? ResourceFault(rawValue: error.code) : nil
    if error.domain != "gst-resource-error-quark", !missingDecoders.isEmpty {
      return .notInstalled(
        "GStreamer has no \(missingDecoders.joined(separator: " and no ")); install \(GStreamerPart.h264.package)"
      )
    }
    switch (origin, fault) {
    case (_, .busy): return .busy(path: "")
    case (.device, .notFound): return .missing
    case (.device, _): return .modeFailed(error.message)
    case (.server, .notAuthorized):
      return .denied("the server refuses the login; check the user and the password")
    case (.server, .notFound): return .failed("the server has no such stream; check the address's path")
    case (.server, .cannotOpen):
      return .failed("the server cannot be reached; check the address and the network")
    case (.recording, _):
      return .failed("it does not play as video, so it may be damaged or hold only sound: \(error.message)")
    default: return .failed(error.message)
    }
  }
}
