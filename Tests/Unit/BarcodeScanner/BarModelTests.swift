import Glibc
import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// What the one model of bars draws, and so lets every linear format be read through.
@Suite struct BarModelTests {
  private static let symbols = [
    ("EANX", "4006381333931"), ("CODE128", "Lot-40719"), ("CODE39", "ASN05135"),
    ("C25INTER", "19841549277625"),
  ]

  @Test(arguments: symbols, [Float(1.9), 2.3, 2.7])
  func edgesRoundedToWholePixelsRead(symbol: (symbology: String, text: String), module: Float) throws {
    let bars = try Bars(symbol.symbology, symbol.text)
    let size = PixelSize(width: Int(Float(bars.modules) * module), height: 60)
    let page = picture(of: size) { x, _ in bars.level(at: (Float(x) + 0.5) / module) }
    #expect(scan(page.padded()).map(\.text) == [symbol.text])
  }

  @Test(arguments: symbols) func aLabelAroundABottleReads(symbol: (symbology: String, text: String)) throws {
    let bars = try Bars(symbol.symbology, symbol.text)
    let halfAngle: Float = 55 * .pi / 180
    let radius = Float(bars.modules) / 2 / halfAngle
    let halfWidth = radius * sin(halfAngle)
    let line = stride(from: -halfWidth, to: halfWidth, by: 1 / Float(Shot.fine)).map {
      bars.level(at: Float(bars.modules) / 2 + radius * asin($0 / radius))
    }
    #expect(scan(Shot(module: 3.5).take(Bars(line: line).label())).map(\.text) == [symbol.text])
  }

  @Test(arguments: symbols) func aDoubleImageReads(symbol: (symbology: String, text: String)) throws {
    let doubled = try Bars(symbol.symbology, symbol.text).doubled(by: 13, percent: 38)
    #expect(scan(Shot().take(doubled.label())).map(\.text) == [symbol.text])
  }

  @Test(arguments: symbols) func barsOutOfFocusRead(symbol: (symbology: String, text: String)) throws {
    let label = try Bars(symbol.symbology, symbol.text).label()
    #expect(scan(Shot(blur: 0.75, noise: 2).take(label)).map(\.text) == [symbol.text])
  }

  @Test func mostDoubledDataBarsReadAndNoneWrongly() throws {
    var random = SeededGenerator(seed: 61)
    let numbers = (0..<6).map { _ in random.digits(13) }
    var read = 0
    for (number, bars) in zip(numbers, try Bars.all("DBAR_OMN", numbers)) {
      let found = scan(Shot().take(bars.doubled(by: 13, percent: 38).label()))
      #expect(found.allSatisfy { $0.gtin == checked(number) })
      read += found.count
    }
    #expect(read >= 4)
  }

  @Test(arguments: symbols) func interlacedVideoOfAMovingLabelReads(symbol: (symbology: String, text: String))
    throws
  {
    let still = try Shot().take(Bars(symbol.symbology, symbol.text).label())
    let combed = picture(of: still.size) { x, y in still[y.isMultiple(of: 2) ? x : max(x - 8, 0), y][0] }
    #expect(scan(combed).map(\.text) == [symbol.text])
  }

  @Test func aDataCharacterDoesNotPassForTheStartOfACode128() throws {
    // With a start character in the place of its second V, the rest has the same check character.
    let bars = try Bars("CODE128", "ZX4VHVI2V").covered(5..<22)
    for degrees: Float in [4, 184] {
      #expect(scan(Shot(module: 3.4, degrees: degrees).take(bars.label())).isEmpty)
    }
  }

  @Test func aCode39WithTheWidestGapsReads() throws {
    let bars = try Bars("CODE39", "ASN58444")
    let character = 13 * Shot.fine
    let spaced = stride(from: 0, to: bars.line.count, by: character).map {
      bars.line.dropFirst($0).prefix(character)
    }
    let line = spaced.joined(separator: repeatElement(255, count: 4 * Shot.fine))
    #expect(scan(Shot().take(Bars(line: Array(line)).label())).map(\.text) == ["ASN58444"])
  }

  @Test func anITFCroppedToItsBarsReadsOnlyAsTheLongestLengthNamed() throws {
    let bars = try Bars("C25INTER", "11280848672621")
    let size = PixelSize(width: 3 * bars.modules + 6, height: 60)
    let cropped = picture(of: size) { x, _ in bars.level(at: (Float(x) - 2.5) / 3) }
    func texts(lengths: Set<Int>?) -> [String] {
      var filter = BarcodeFilter()
      filter.lengths[.itf] = lengths
      return cropped.withView { Scanner().scanPicture($0, for: filter) }.map(\.text)
    }
    #expect(texts(lengths: [14]) == ["11280848672621"])
    #expect(texts(lengths: [14, 44]).isEmpty)
    #expect(texts(lengths: nil).isEmpty)
  }

  @Test(arguments: [Float(0), 1.5, 3, 4.5]) func barsThatARollingShutterHasWavedAreOneSymbol(phase: Float)
    throws
  {
    let bars = try Bars("UPCE", "0062299")
    let size = PixelSize(width: (bars.modules + 8) * Shot.fine, height: 60 * Shot.fine)
    let label = picture(of: size) { x, y in
      bars.level(at: Float(x) / Float(Shot.fine) - 4 + 2 * sin(phase + Float(y) / 45))
    }
    #expect(scan(Shot().take(label)).map(\.text) == ["00622998"])
  }

  @Test func anAddOnIsTakenOnlyFromALineThatCrossesItsOwnSymbol() throws {
    let upper = try Bars("EANX", "527608683725+52594")
    let lower = try Bars("EANX", "792271906861+39613")
    let size = PixelSize(width: 3 * upper.modules, height: 180)
    let stack = picture(of: size) { x, y in (y < 120 ? upper : lower).level(at: (Float(x) + 0.5) / 3) }
    let edges = Edges(
      positions: lower.line.indices.filter { $0 == 0 || lower.line[$0] != lower.line[$0 - 1] }.map {
        60 + Float($0) * 0.3
      })
    let proposal = try #require(LinearParser.proposals(in: edges, of: [EAN13()]).first)
    try withPyramid(of: stack.padded()) { pyramid in
      let examiner = BarExaminer(sampler: LineSampler(), pyramid: pyramid, zbar: ZBar())
      let verifier = Verifier(ScanRequest(BarcodeFilter(), in: size), expected: nil)
      let line = ScanLine(
        origin: Point(0, 215), step: Point(1, 0), count: size.width + 120, down: Point(0, 1), thickness: 3)
      var symbol = try verifier.verify(examiner.examine(proposal, on: line).read)
      symbol.corners = Quad(centre: Point(202, 150), across: Point(285, 0), down: Point(0, 180))
      let entry = CrossedSymbol(symbol: symbol, span: proposal.span, heights: 0...0)
      // As if its bars had been traced on into the upper symbol.
      let addOn = AddOnReader(examiner: examiner, verifier: verifier).read(
        beside: entry, on: line, heights: -155...25, isStacked: false)
      #expect(addOn?.barcode.text == "39613")
    }
  }

  private func picture(of size: PixelSize, level: (_ x: Int, _ y: Int) -> UInt8) -> Image {
    Image(size: size, format: .gray) { view in
      for y in 0..<view.height {
        for x in 0..<view.width { view.row(y)[x] = level(x, y) }
      }
    }
  }
}

extension Bars {
  /// Paper lies beyond both ends.
  fileprivate func level(at module: Float) -> UInt8 {
    let index = Int((module * Float(Shot.fine)).rounded(.down))
    return line.indices.contains(index) ? line[index] : 255
  }
}
