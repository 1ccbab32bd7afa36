import Pixels

extension FuzzTarget {
  static let tiff: FuzzTarget = pages(name: "tiff", signatures: ["II", "MM"], seeds: tiffSeeds)
  static let gif: FuzzTarget = pages(name: "gif", signatures: ["GIF"], seeds: gifSeeds)
  static let bmp: FuzzTarget = pages(name: "bmp", signatures: ["BM"], seeds: bmpSeeds)
  static let png: FuzzTarget = pages(name: "png", signatures: ["\u{89}PNG"], seeds: pngSeeds)

  private static let pagePixels: Int = 1 << 16
  private static let filePixels: Int = 1 << 18

  /// Decodes every page. Each must be opaque, and skipping must arrive at the same last page.
  private static func pages(name: String, signatures: [String], seeds: @escaping @Sendable () -> [[UInt8]])
    -> FuzzTarget
  {
    FuzzTarget(name: name, seeds: seeds) { input in
      guard signatures.contains(where: { input.starts(with: $0.unicodeScalars.map { UInt8($0.value) }) })
      else { return false }
      return try input.withExactCopy { file in
        let budget = PixelBudget(page: pagePixels, file: filePixels)
        guard let reader = try? PageReader(file, budget: budget) else { return false }
        var pages: [Image?] = []
        while reader.hasPage { pages.append(try? reader.nextPage(as: .rgba)) }
        let decoded = pages.compactMap(\.self)
        try promise("a file gives a page or an error", !pages.isEmpty)
        try promise("the work is bounded", decoded.reduce(0) { $0 + $1.size.area } <= filePixels)
        try promise("every page is opaque", decoded.allSatisfy(\.isOpaque))
        let skipping = try PageReader(file, budget: budget)
        skipping.skip(to: pages.count)
        let last = try? skipping.nextPage(as: .rgba)
        try promise("skipping arrives at the same page", last?.size == pages[pages.count - 1]?.size)
        return decoded.count == pages.count
      }
    }
  }
}

extension Image {
  fileprivate var isOpaque: Bool { stride(from: 3, to: pixels.count, by: 4).allSatisfy { pixels[$0] == 255 } }
}
