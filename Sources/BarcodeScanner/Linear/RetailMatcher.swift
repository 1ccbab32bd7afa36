import BarcodeModel
import Glibc

/// Reads EAN and UPC by comparing each digit with blurred pictures of all that it could be. It needs
/// no edges, so it works where blur has merged the bars.
final class RetailMatcher {
  /// Two samples a module, over a digit and half a module on either side.
  private typealias Samples = SIMD16<Float>

  private struct Layout {
    let format: BarcodeFormat
    let modules: Float
    /// The module at which each digit starts. Those from `leftCount` on start with a bar.
    let starts: [Float]
    let leftCount: Int
    /// How many edges the symbol has when none is lost.
    let edges: Int
  }

  private static let layouts: [Layout] = [
    Layout(
      format: .ean13, modules: 95, starts: [3, 10, 17, 24, 31, 38, 50, 57, 64, 71, 78, 85], leftCount: 6,
      edges: 60),
    Layout(format: .ean8, modules: 67, starts: [3, 10, 17, 24, 36, 43, 50, 57], leftCount: 4, edges: 44),
  ]
  /// The widths of each digit's four elements in number set A. Set B has them backwards.
  private static let widths: [[Int]] = [
    [3, 2, 1, 1], [2, 2, 2, 1], [2, 1, 2, 2], [1, 4, 1, 1], [1, 1, 3, 2], [1, 2, 3, 1], [1, 1, 1, 4],
    [1, 3, 1, 2],
    [1, 2, 1, 3], [3, 1, 1, 2],
  ]
  /// Which of the six left digits are in set B, for each first digit of an EAN-13.
  private static let parities: [Int] = [0x00, 0x0b, 0x0d, 0x0e, 0x13, 0x19, 0x1c, 0x15, 0x16, 0x1a]
  private static let blurs: [Float] = [0.4, 0.6, 0.8]
  /// How much wider than it should be each side of a bar may look, in modules.
  private static let spreads: [Float] = [0, 0.15, -0.15]
  /// A mean correlation below this is not this symbology.
  private static let leastFit: Float = 0.93

  /// For each blur and spread: sets A and B, then the same in the right half's colours.
  private static let templates: [[Samples]] = blurs.flatMap { blur in
    spreads.map { spread in
      (0..<40).map { template(index: $0 % 20, startsWithBar: $0 >= 20, blur: blur, spread: spread) }
    }
  }

  /// The brightness of a digit between its neighbours, whose nearest modules are known.
  private static func template(index: Int, startsWithBar: Bool, blur: Float, spread: Float) -> Samples {
    let elements = index < 10 ? widths[index] : widths[index - 10].reversed()
    var (samples, edge, sign): (Samples, Float, Float) = (.zero, 0, startsWithBar ? -1 : 1)
    func step(at position: Float, _ height: Float) {
      let shifted = position + (height > 0 ? spread : -spread)
      for sample in 0..<16 {
        samples[sample] += height * erf((Float(sample) / 2 - 0.25 - shifted) / (blur * 1.414))
      }
    }
    step(at: -1, -sign / 2)
    for width in elements + [1] {
      step(at: edge, sign)
      (edge, sign) = (edge + Float(width), -sign)
    }
    step(at: edge, sign / 2)
    return normalised(samples)
  }

  private static func normalised(_ samples: Samples) -> Samples {
    let centred = samples - samples.sum() / 16
    return centred / max((centred * centred).sum().squareRoot(), 1e-6)
  }

  /// Where the symbol lies: its ends, and how far perspective and curvature move its middle and quarters.
  private typealias Shape = SIMD4<Float>

  private var bestFit: Float = 0
  /// Whether the last profile came near enough for another row of the same bars to be worth trying.
  var cameClose: Bool { bestFit > Self.leastFit - 0.05 }

  /// `start` and `end` are the outer edges of a run of `edges` edges with dark bars.
  func read(_ profile: UnsafeBufferPointer<Float>, start: Float, end: Float, edges: Int, formats: FormatSet)
    -> LineRead?
  {
    bestFit = 0
    for layout in Self.layouts
    where edges <= layout.edges + 2 && edges * 10 >= layout.edges * 3 && end - start > layout.modules {
      guard formats.has(layout.format) || (layout.format == .ean13 && formats.has(.upcA)) else { continue }
      let module = (end - start) / layout.modules
      var (shape, style, best): (Shape, Int, Float) = (Shape(start, end, 0, 0), 3, -1)
      func consider(_ trial: Shape, _ trialStyle: Int) {
        let fit = match(profile, layout, trial, Self.templates[trialStyle]) { _, _, _ in }
        if fit > best { (shape, style, best) = (trial, trialStyle, fit) }
      }
      for bow in -4...4 { consider(Shape(start, end, Float(bow) * 0.6 * module, 0), style) }
      for reach: Float in [0.6, 0.3, 0.15] {
        for axis in [0, 1, 3, 2] {
          let from = shape
          for sign: Float in [-1, 1] {
            var trial = from
            trial[axis] += sign * reach * module
            consider(trial, style)
          }
        }
        guard best > Self.leastFit - reach / 4 else { break }
        for other in Self.templates.indices { consider(shape, other) }
      }
      bestFit = max(bestFit, best)
      if best > Self.leastFit, let read = spell(profile, layout, shape, style: style, formats: formats) {
        return read
      }
    }
    return nil
  }

  /// The mean of each digit's best correlation. `report` gets its template, misfit and the runner-up's.
  private func match(
    _ profile: UnsafeBufferPointer<Float>, _ layout: Layout, _ shape: Shape, _ templates: [Samples],
    report: (_ template: Int, _ misfit: Float, _ rival: Float) -> Void
  ) -> Float {
    func position(_ module: Float) -> Float {
      let t = module / layout.modules
      let arch = 4 * t * (1 - t)
      return shape[0] + (shape[1] - shape[0]) * t + arch * (shape[2] + shape[3] * 2.6 * (1 - 2 * t)) - 0.5
    }
    var total: Float = 0
    for (digit, start) in layout.starts.enumerated() {
      let first = position(start - 0.25)
      let step = (position(start + 7.25) - first) / 15
      var samples = Samples.zero
      for sample in 0..<16 {
        let at = min(max(first + step * Float(sample), 0), Float(profile.count - 2))
        samples[sample] = profile[Int(at)] + (profile[Int(at) + 1] - profile[Int(at)]) * (at - Float(Int(at)))
      }
      samples = Self.normalised(samples)
      var (best, rival, choice): (Float, Float, Int) = (-1, -1, 0)
      let offset = digit < layout.leftCount ? 0 : 20
      for index in 0..<20 {
        let fit = (samples * templates[offset + index]).sum()
        if fit > best { (best, rival, choice) = (fit, best, index) } else if fit > rival { rival = fit }
      }
      report(choice, 1 - best, 1 - rival)
      total += best
    }
    return total / Float(layout.starts.count)
  }

  /// Takes each digit's best match as it is. Nothing is corrected to fit the check digit, which would
  /// spend the only check there is.
  private func spell(
    _ profile: UnsafeBufferPointer<Float>, _ layout: Layout, _ shape: Shape, style: Int, formats: FormatSet
  ) -> LineRead? {
    var (choices, doubtful): ([Int], Int) = ([], 0)
    _ = match(profile, layout, shape, Self.templates[style]) { choice, misfit, rival in
      choices.append(choice)
      if rival < misfit * 1.4 + 0.004 { doubtful += 1 }
    }
    // The check digit catches any one wrong digit, but not two.
    guard doubtful <= 1 else { return nil }
    // Read backwards, each set turns into the other.
    let isBackwards = choices[0] >= 10
    if isBackwards { choices = choices.reversed().map { ($0 + 10) % 20 } }
    let parity = choices[..<layout.leftCount].reduce(0) { $0 << 1 | $1 / 10 }
    guard choices[layout.leftCount...].allSatisfy({ $0 < 10 }),
      let first = Self.parities.firstIndex(of: parity),
      layout.format == .ean13 || first == 0
    else { return nil }
    let digits = ((first == 0 ? [] : [first]) + choices).map { UInt8($0 % 10) + UInt8(ascii: "0") }
    guard GTIN.checkDigit(for: digits.dropLast()) == digits.last else { return nil }
    let barcode = Barcode(
      format: digits.count == 12 ? .upcA : layout.format, bytes: digits,
      text: String(decoding: digits, as: UTF8.self), corners: .nowhere)
    return LineRead(barcode: barcode, start: shape[isBackwards ? 1 : 0], end: shape[isBackwards ? 0 : 1])
  }
}

extension BarcodeFormat {
  /// How many modules wide a retail symbol is.
  var retailModules: Float? { self == .upcE ? 51 : self == .ean8 ? 67 : isRetail ? 95 : nil }
}
