import Pixels

extension FuzzTarget {
  /// Decodes the input in grey and in colour. The two must agree, and survive being written as a PGM.
  static let pnm: FuzzTarget = FuzzTarget(name: "pnm", seeds: pnmSeeds) { input in
    // The other formats are the libraries' to parse.
    guard input.first == UInt8(ascii: "P") else { return false }
    let (gray, colour) = input.withExactCopy {
      (try? Image(decoding: $0, as: .gray), try? Image(decoding: $0, as: .rgba))
    }
    try promise("grey and colour agree", gray == colour?.converted(to: .gray))
    guard let gray else { return false }
    try promise("each pixel took at least a bit of the file", gray.size.area <= 8 * input.count)
    let written = [UInt8]("P5 \(gray.size.width) \(gray.size.height) 255\n") + gray.pixels
    try promise("the picture survives as a PGM", try Image(decoding: written) == gray)
    return true
  }
}

private func pnmSeeds() -> [[UInt8]] {
  let files: [(text: String, binaryBytes: Int)] = [
    ("P1\n# bits\n3 2\n010\n1 0 1\n", 0), ("P2 2 2 15\n0 5\n10 # more\n15\n", 0),
    ("P3 1 2 1000 1 20 300 1000 0 7\n", 0), ("P4 9 2\n", 4), ("P5 3 2 255\n", 6), ("P5#\r2 2 65535\n", 8),
    ("P6 2 2 255\n", 12), ("P6 1 2 300\n", 12),
  ]
  return files.map { [UInt8]($0.text) + .ramp($0.binaryBytes) }
}
