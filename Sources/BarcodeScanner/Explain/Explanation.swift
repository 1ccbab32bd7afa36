import BarcodeModel
import Pixels

/// All that one search found, tried and refused.
package struct Explanation {
  /// One attempt on a place.
  package struct Step {
    package let attempt: String
    /// What the attempt worked on, straightened and treated.
    package var patch: Image?
    /// The values that it read, or else how many further places it gave.
    package var read: [Barcode] = []
    package var furtherPlaces: Int = 0
    package var refusal: Refusal?
  }

  package struct Refusal {
    package let stage: String
    package let reason: String
    package let explanation: String
    package let measured: Float?
    /// What `measured` is a figure of.
    package let quantity: String?
    /// Higher means that more of a symbol was seen.
    package let progress: Int
    package let showsSymbol: Bool
  }

  /// A candidate.
  package struct Place {
    package let box: Quad
    package let kind: String
    package let detector: String
    package let module: Point
    package let score: Float
    package var steps: [Step] = []

    package var didRead: Bool { steps.contains { !$0.read.isEmpty } }
    /// Why the attempt that got furthest failed.
    package var refusal: Refusal? {
      didRead ? nil : steps.compactMap(\.refusal).max { $0.progress < $1.progress }
    }
  }

  package var places: [Place] = []
  /// Textures that were taken for print or stripes, and never tried.
  package var passedOver: [Quad] = []
}

/// Writes down a search, without affecting it.
final class ExplanationRecorder {
  /// Patches beyond this many pixels in all are not kept, so that clutter cannot fill the memory.
  private static let mostPatchPixels: Int = 24_000_000
  /// A candidate that was not straightened is shown at about this many pixels a module, within this many a side.
  private static let view: (pitch: Float, side: Float) = (4, 1200)

  private(set) var explanation: Explanation = Explanation()
  private let cutter: PatchCutter = PatchCutter()
  private var place: Int = 0
  private var patchPixels: Int = 0

  /// A detector looked at this box and made no candidate of it.
  func rejected(_ box: Quad) { explanation.passedOver.append(box) }

  func began(_ attempt: Attempt, on candidate: Candidate, in pyramid: Pyramid) {
    let detector = "\(candidate.source)"
    let known = explanation.places.lastIndex { $0.box == candidate.box && $0.detector == detector }
    if known == nil {
      explanation.places.append(
        Explanation.Place(
          box: candidate.box, kind: "\(candidate.kind)", detector: detector, module: candidate.module,
          score: candidate.score))
    }
    place = known ?? explanation.places.count - 1
    explanation.places[place].steps.append(Explanation.Step(attempt: attempt.description))
    guard known == nil else { return }
    // A pyramid of its own, so that drawing is not charged to the search.
    let copy = Pyramid()
    copy.share(levelsOf: pyramid)
    let step = Point(repeating: candidate.module.min() / Self.view.pitch)
    let margin = candidate.module * 6
    let patch = cutter.cut(candidate.box, from: copy, step: step, margin: margin, longestSide: Self.view.side)
    prepared(patch.pixels)
  }

  /// The present attempt works on this patch.
  func prepared(_ patch: PixelView) {
    patchPixels += patch.size.area
    guard patchPixels <= Self.mostPatchPixels else { return }
    updateStep { $0.patch = Image(size: patch.size, format: .gray) { patch.copy(to: $0) } }
  }

  func ended(_ outcome: Result<Yield, Miss>) {
    updateStep { step in
      switch outcome {
      case .success(let yield):
        step.read = yield.symbols.map(\.barcode)
        step.furtherPlaces = yield.candidates.count
      case .failure(let miss):
        step.refusal = Explanation.Refusal(
          stage: miss.explanation.stage.rawValue, reason: "\(miss.reason)",
          explanation: miss.explanation.text,
          measured: miss.measured, quantity: miss.quantity, progress: miss.evidence.rawValue,
          showsSymbol: miss.showsSymbol)
      }
    }
  }

  private func updateStep(_ change: (inout Explanation.Step) -> Void) {
    let last = explanation.places[place].steps.count - 1
    change(&explanation.places[place].steps[last])
  }
}

extension Attempt: CustomStringConvertible {
  var description: String {
    switch self {
    case .bars(.plain): "scan lines"
    case .bars(.restored): "scan lines, restored"
    case .bars(.byZBar): "scan lines, by ZBar"
    case .bars(.oneField): "scan lines, on even rows"
    case .bars(.dataBarRows): "DataBar rows"
    case .grid: "module grid"
    case .outline: "modules in the outline"
    case .bentGrid: "bent grid"
    case .evenGrid: "even grid"
    case .pdf417: "PDF417 rows"
    case .microPDF417: "MicroPDF417 rows"
    case .maxiCode: "MaxiCode"
    case .measurePose: "measure the grid for restoring"
    case .restored: "restored grid"
    }
  }
}
