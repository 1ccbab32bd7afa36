import BridgeProtocol
import TextureSink

/// The methods of `bridged/texture`.
@MainActor
enum TextureChannel {
  static func handle(_ call: MethodCall, from client: Client, reply: Client.Reply) throws(MethodError) {
    guard call.method == "attach" else { return reply.send(.notImplemented) }
    guard let session = client.session, call.arguments.int == session.textureID, let output = session.output
    else {
      throw MethodError(.badArguments, "attach takes the texture id that startCamera gave on this connection")
    }
    do {
      reply.succeed(descriptors: try output.texture.addReader().descriptors)
    } catch {
      throw MethodError(.limitExceeded, "\(error)")
    }
  }
}
