import BarcodeModel

/// What ZBar reads in the bars that gave a value, on lines over their whole height.
struct SecondOpinion {
  /// In modules. On spoilt bars ZBar reads few lines, so a doubtful value gets many.
  private static let lineSpacing: (doubtful: Float, clear: Float) = (1, 3)
  /// The modules on each side of the read line, which cover a full-size retail symbol from its middle.
  private static let height: Float = 40
  /// Modules beyond each end: enough for the UPC-A around an EAN-8, and too few for half of a neighbour.
  private static let reach: Float = 30
  /// A line that is less like the read one has left these bars. Up to the second, it may be on a neighbour's.
  private static let correlation: (least: Float, sure: Float) = (0.65, 0.85)

  /// The lines that gave the same value.
  private(set) var agreeing: Int = 0
  /// The lines that gave it with 1 for 7 or 2 for 8 or the reverse, as ZBar does under ink gain.
  private(set) var confused: Int = 0
  /// The lines that gave another of the same length. A shorter one is only a part, and says nothing.
  private(set) var differing: Int = 0
  /// The lines that gave a longer symbol.
  private(set) var longer: Int = 0

  init(
    on value: Barcode, drawnAs drawing: Redrawing, on lines: Sweep.Lines, zbar: ZBar, isDoubtful: Bool
  ) {
    let spacing = isDoubtful ? Self.lineSpacing.doubtful : Self.lineSpacing.clear
    let symbol = drawing.symbol
    let line = lines.read
    let stride = ZBar.stride(forModule: lines.module) / line.step.length
    let margin = Int(Self.reach * drawing.module / stride)
    let bars = margin..<margin + Int((symbol.end - symbol.start) / stride)
    let across = line.resampled(
      from: symbol.start - Float(margin) * stride, stride: stride, count: bars.upperBound + margin)
    func profile(at index: Int) -> Profile {
      lines.profile(across, offset: Float(index) * spacing, thickness: 1)
    }

    let first = profile(at: 0)
    let drift = Int(drawing.module / stride)
    zbar.beginSymbol()
    for (start, step) in [(0, -1), (1, 1)] {
      for index in Swift.stride(from: start, through: step * Int(Self.height / spacing), by: step) {
        let next = index == 0 ? first : profile(at: index)
        let correlation = first.correlation(with: next, over: bars, drift: drift)
        guard correlation > Self.correlation.least else { break }
        for reading in zbar.read(next, meter: lines.pyramid.meter).readings {
          count(reading, against: value, isOnSameBars: correlation > Self.correlation.sure)
        }
      }
    }
  }

  private mutating func count(_ reading: ZBar.Reading, against value: Barcode, isOnSameBars: Bool) {
    let ours = ZBar.spelling(of: value)
    let theirs = reading.spelling
    guard theirs.count >= ours.count, isOnSameBars || Conflict.areAlike(ours, theirs) else { return }
    if theirs == ours {
      agreeing += 1
    } else if theirs.count > ours.count {
      longer += 1
    } else if value.format.isRetail, zip(ours, theirs).allSatisfy(Self.areSameOrConfusable) {
      confused += 1
    } else {
      differing += 1
    }
  }

  private static func areSameOrConfusable(_ ours: UInt8, _ theirs: UInt8) -> Bool {
    let zero = Int(UInt8(ascii: "0"))
    return ours == theirs || Retail.confusable(withDigit: Int(ours) - zero) == Int(theirs) - zero
  }
}
