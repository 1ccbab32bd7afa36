@_exported import BarcodeModel
import Pixels

/// Finds and reads the symbols in grey pictures and video frames. Use each from one thread at a time.
///
/// Results are spelled as ``BarcodeFilter/scannedFormats`` describes; a filter turns them into what
/// one client asked for.
package final class Scanner {
  private let pyramid: Pyramid = Pyramid()
  private let locator: Locator = Locator()
  private let linear: LinearReader = LinearReader()
  private let area: AreaReader = AreaReader()
  private let maxiCode: MaxiCodeReader = MaxiCodeReader()
  private var tracker: Tracker = Tracker()
  private var found: [Barcode] = []
  private var candidates: [Candidate] = []

  package init() {}

  /// The symbols in a still picture, from the top down.
  package func scanPicture(_ luma: PixelView, for formats: Set<BarcodeFormat>) -> [Barcode] {
    let formats = FormatSet(of: formats)
    pyramid.build(from: luma)
    found.removeAll()
    for level in pyramid.levels.indices {
      candidates.removeAll(keepingCapacity: true)
      locator.find(
        in: pyramid, level: level, formats: formats, known: found.map(\.corners), into: &candidates)
      for var candidate in candidates.sorted(by: { $0.score > $1.score }) {
        candidate.formats.formIntersection(formats)
        guard !candidate.formats.isEmpty,
          !found.contains(where: { $0.corners.contains(candidate.box.centre) })
        else { continue }
        let barcode = read(candidate)
        if let barcode { keep(barcode) }
      }
    }
    if found.isEmpty, luma.size.area < 1_000_000,
      let barcode = ZXing.read(
        luma, as: .photo, formats: formats.subtracting(.linear).subtracting(FormatSet(only: .maxiCode)))
    {
      keep(barcode)
    }
    return found.sorted {
      ($0.corners.centre.y, $0.corners.centre.x) < ($1.corners.centre.y, $1.corners.centre.x)
    }
  }

  /// The symbols in one frame of a stream, oldest first. `timestamp` is in microseconds.
  package func scanFrame(_ luma: PixelView, number: Int, timestamp: Int, for formats: Set<BarcodeFormat>)
    -> [Barcode]
  {
    tracker.identify(scanPicture(luma, for: formats), frame: number, timestamp: timestamp)
  }

  private func read(_ candidate: Candidate) -> Barcode? {
    switch candidate.kind {
    case .linear: return linear.read(candidate, in: pyramid, guesses: Deblur.guesses[...])
    case .honeycomb: return maxiCode.read(candidate, in: pyramid)
    case .matrix, .stacked:
      for treatment in AreaReader.treatments {
        if let barcode = area.read(candidate, in: pyramid, treatment: treatment) { return barcode }
      }
      return nil
    }
  }

  private func keep(_ barcode: Barcode) {
    if !found.contains(where: { $0.corners.coincides(with: barcode.corners) }) { found.append(barcode) }
  }
}
