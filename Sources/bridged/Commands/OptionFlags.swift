import BridgeClient

/// A flag that stands for one of the channel's options. The channel's own rules check its value.
struct OptionFlag: Sendable {
  let key: String
  let flag: Command.Flag
  private let convert: @Sendable ([String]) -> ChannelValue

  private init(
    _ key: String, _ flag: Command.Flag, _ convert: @escaping @Sendable ([String]) -> ChannelValue = scalar
  ) {
    (self.key, self.flag, self.convert) = (key, flag, convert)
  }

  static let device: OptionFlag = OptionFlag(
    "device", .init("device", "ID", help: "The camera's id or path, from `bridged cameras`")
  ) { .string($0.last ?? "") }

  static let camera: [OptionFlag] = [
    device,
    OptionFlag("width", .init("width", "N", help: "The wanted width (default: 1920)")),
    OptionFlag("height", .init("height", "N", help: "The wanted height (default: 1080)")),
    OptionFlag("fps", .init("fps", "N", help: "The wanted frame rate (default: 30)")),
    OptionFlag(
      "rotation", .init("rotation", "DEGREES", help: "Turn the picture clockwise by 0, 90, 180 or 270")),
    OptionFlag("mirror", .init("mirror", help: "Flip left and right")),
  ]

  static let recording: [OptionFlag] = [
    OptionFlag("audio", .init("audio", help: "Record sound too, from the default microphone")),
    OptionFlag(
      "videoBitrate", .init("video-bitrate", "N", help: "Bits a second (default: by the size and the rate)")),
    OptionFlag("audioBitrate", .init("audio-bitrate", "N", help: "Bits a second (default: 96000)")),
  ]

  static let filter: [OptionFlag] = [
    OptionFlag("formats", .init("formats", "A,B", help: "Only these formats, such as qr,ean-13")) {
      .list($0.flatMap { $0.split(separator: ",") }.map { .string(String($0)) })
    },
    OptionFlag(
      "scanWindow", .init("scan-window", "L,T,R,B", help: "Only codes centred in this part, as fractions")
    ) {
      numbers($0.last ?? "")
    },
    OptionFlag(
      "lengths", .init("lengths", "FORMAT=N,N", help: "Only these lengths of a linear format; repeatable")
    ) {
      .map(
        $0.map { rule in
          let name = rule.prefix { $0 != "=" }
          return ChannelValue.Entry(.string(String(name)), numbers(String(rule.dropFirst(name.count + 1))))
        })
    },
    OptionFlag(
      "maxBarcodes", .init("max-barcodes", "N", help: "At most this many codes a picture (default: all)")),
    OptionFlag(
      "charset", .init("charset", "NAME", help: "The character set, such as gbk, of codes that declare none")
    ) { .string($0.last ?? "") },
  ]

  static func reporting(help: String) -> [OptionFlag] {
    [
      OptionFlag("report", .init("report", "MODE", help: help)),
      OptionFlag(
        "forgetAfterMs",
        .init("forget-after-ms", "N", help: "Time out of view after which an item has gone (default: 1000)")),
    ]
  }

  static let stopAfterFirst: OptionFlag = OptionFlag(
    "stopAfterFirst", .init("stop-after-first", help: "Exit after the first frame with a code"))

  /// The options that `invocation` sets.
  static func arguments(_ flags: [OptionFlag], in invocation: Invocation) throws(MethodError) -> Arguments {
    let entries = flags.filter { invocation.has($0.flag.name) }.map {
      ChannelValue.Entry(.string($0.key), $0.convert(invocation.values($0.flag.name)))
    }
    return try Arguments(.map(entries), keys: flags.map(\.key))
  }

  /// A switch has no words, and is true.
  private static func scalar(_ words: [String]) -> ChannelValue {
    guard let word = words.last else { return true }
    return Int64(word).map(ChannelValue.int) ?? Double(word).map(ChannelValue.double) ?? .string(word)
  }

  private static func numbers(_ list: String) -> ChannelValue {
    .list(list.split(separator: ",").map { scalar([$0.filter { $0 != " " }]) })
  }
}
