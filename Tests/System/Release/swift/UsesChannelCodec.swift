// The snippet of the release's docs/swift.md.
import ChannelCodec

func roundTrip() throws -> MethodCall {
  let codec = StandardMethodCodec()
  return try codec.decodeCall(codec.encode(MethodCall("configure", ["formats": ["qr"]])))
}
