import BridgeClient

extension Command {
  static let call: Command = Command(
    name: "call", operands: ("METHOD [JSON]", 1...2),
    summary: "Make one call to a daemon and print its result as JSON",
    flags: [.socket]
  ) { invocation in
    let arguments = try invocation.operands.dropFirst().first.map(ChannelValue.init(json:)) ?? .null
    let client = try BridgeClient(socketPath: invocation.value("socket"))
    try emit(client.call(invocation.operands[0], arguments).json)
    return 0
  }
}
