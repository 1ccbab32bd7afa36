/// A printed code for the demo camera to show.
struct DemoLabel {
  /// Camera pixels that one module covers, across and down.
  let module: (width: Double, height: Double)
  let columns: Int
  /// Hexadecimal, one word a row, with a set bit for a dark module.
  let rows: String

  /// The patterns are the output of `zint --dump`.
  static let all: [DemoLabel] = [
    // QR code: https://flutter.dev
    DemoLabel(
      module: (9, 9), columns: 25,
      rows: """
        FE3E3F8 82F4208 BA172E8 BA94AE8 BAD8AE8 8246A08 FEAABF8 0087800 5EDCED0 45879F0 123D048 2085F78
        BA45308 B9C3C90 CA656F8 BD0C768 A227FB0 009E8B0 FE22A88 8287890 BAF9F88 BAAAE18 BA4C0F8 82C93B8
        FE32E48
        """),
    // EAN-13: 5901234123457
    DemoLabel(
      module: (4, 150), columns: 95,
      rows: """
        A2D3B326F4EAB36C8572744A
        """),
    // Data Matrix: LOT 2207-A
    DemoLabel(
      module: (11, 11), columns: 14,
      rows: """
        AAA8 B644 A8B0 869C E000 CFF4 8C68 BCCC C320 9394 9D20 EAEC AA88 FFFC
        """),
    // Code 128: BIN-0042
    DemoLabel(
      module: (3.5, 130), columns: 112,
      rows: """
        D21163115C69B977B665B890D8EB
        """),
    // Aztec: GATE 4 SEAT 17C
    DemoLabel(
      module: (10, 10), columns: 19,
      rows: """
        6A6DA 3436E 1AF76 3DE0C BD3B0 9FFF8 84048 A5F6A 4D156 85548 E5164 E5F68 0C056 17FEE 83818 D20AE
        0494C 79062 613F0
        """),
    // PDF417: Parcel 7 of 9
    DemoLabel(
      module: (4, 12), columns: 103,
      rows: """
        FF547D5F350613308F5787F452 FF547A843D6615F9CF5207F452 FF54757E374E1DF92A8787F452
        FF546BCFB0531370CAF3C7F452 FF546B82305D1DB88F5CE7F452 FF547AF433E250F36F5F67F452
        FF5474EFA36210DCCD3BC7F452 FF547E973F3A5F322AFDC7F452 FF5469BF2267D8E4EFA747F452
        """),
  ]
}
