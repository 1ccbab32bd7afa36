import BarcodeModel
import Pixels

/// Finds the places in a picture whose texture is like a symbol's.
final class TextureDetector {
  private static let workPerTile: Int = 25

  private let grouper: TileGrouper = TileGrouper()
  private let survey: TextureSurvey = TextureSurvey()

  /// The candidates of one level, or only those that lie inside one of the `areas`.
  func find(
    in map: TileMap, of pyramid: Pyramid, for request: ScanRequest, areas: [Quad]?,
    observer: ExplanationRecorder?
  )
    -> [Candidate]
  {
    pyramid.meter.charge(map.count * Self.workPerTile)
    var found: [Candidate] = []
    func consider(_ group: TileGrouper.Group, _ look: () throws(TextureSurvey.Rejection) -> Candidate) {
      if let areas, !areas.contains(where: { $0.contains(map.centre(of: group[group.count / 2])) }) { return }
      if let region = request.region, !map.touches(region, group) { return }
      do {
        found.append(try look())
      } catch {
        observer?.rejected(error.box)
      }
    }
    if request.formats.overlaps([.linear, .stacked]) {
      grouper.groupBars(in: map) { group in
        consider(group) { () throws(TextureSurvey.Rejection) in
          try survey.bars(group, map: map, pyramid: pyramid)
        }
      }
    }
    grouper.groupBusy(in: map) { group, depth in
      consider(group) { () throws(TextureSurvey.Rejection) in
        try survey.area(group, depth: depth, map: map, pyramid: pyramid)
      }
    }
    return found
  }

}
