import BridgeProtocol
import CameraHost
import TextureSink

/// The methods of `bridged/texture`.
@MainActor
enum TextureChannel {
  static func handle(_ call: MethodCall, from client: Client, reply: Client.Reply) throws(MethodError) {
    guard call.method == "attach" else { return reply.send(.notImplemented) }
    let (id, limit) = try request(in: call.arguments)
    guard let session = client.session, id == session.textureID, session.format != nil else {
      throw MethodError(.badArguments, "attach takes the texture id that startCamera gave on this connection")
    }
    let access = try session.readers.admit(client) { try session.previews.addReader(within: limit) }
    reply.succeed(descriptors: access.descriptors)
  }

  /// Reads a bare id, or a map with an id and a size.
  private static func request(in value: ChannelValue) throws(MethodError)
    -> (id: Int?, limit: PreviewSink.SizeLimit)
  {
    guard value.entries != nil else { return (value.int, .fullSize) }
    let arguments = try Arguments(value, keys: ["id", "maxWidth", "maxHeight"])
    return try (
      value["id"]?.int, .init(maxWidth: arguments.side("maxWidth"), maxHeight: arguments.side("maxHeight"))
    )
  }
}
