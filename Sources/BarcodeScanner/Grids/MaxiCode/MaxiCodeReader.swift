import BarcodeModel
import Symbologies

/// Reads MaxiCode: the bullseye gives its plane, the orientation marks its turn, and a fitted grid its hexagons.
enum MaxiCodeReader {
  /// Blur fades lone dark hexagons, and spreading ink lone light ones.
  private static let biases: [Float] = [0, 0.2, -0.2]
  private static let workPerDecode: Int = 200_000

  static func read(_ candidate: Candidate, in scene: Scene) throws(Miss) -> Yield {
    let pyramid = scene.pyramid
    guard let bullseye = Bullseye.find(in: candidate.box, of: pyramid) else { throw Miss(.noBullseye) }
    var miss = Miss(.noBullseye)
    for axes in OrientationMarks.turns(around: bullseye, in: pyramid) {
      let grid = HexagonGrid(along: axes, in: pyramid)
      let shades = grid.shades(isInverted: bullseye.isInverted)
      let cells = Decision(crosstalk: 0, isLocal: true).confidences(from: shades)
      for bias in biases {
        pyramid.meter.charge(workPerDecode)
        let modules = SoftGrid(
          columns: cells.columns, rows: cells.rows, values: cells.values.map { $0 + bias })
        if let payload = try? MaxiCode.decode(modules) {
          return Yield(symbols: [
            try scene.verifier.verify(corrected: Barcode(payload, corners: grid.corners))
          ])
        }
        miss = Miss(.errorCorrection)
      }
    }
    throw miss
  }
}
