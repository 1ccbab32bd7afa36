import BridgeProtocol
import Posix

/// Makes the scans of a camera's workers, one after another, read as those of one scanner.
struct WorkerSuccession {
  /// A new worker knows nothing of the codes in view, and may take this long to read a hard one again.
  private static let settlingTime: Duration = .seconds(1)

  /// Added to the present worker's tracking ids, since each worker counts from the start.
  private var idOffset: Int = 0
  private var highestID: Int?
  private var isReplacement: Bool = false
  /// When the present worker's first frame was captured.
  private var firstFrame: Instant?

  mutating func replaceWorker() {
    idOffset = highestID.map { $0 &+ 1 } ?? 0
    isReplacement = true
    firstFrame = nil
  }

  mutating func adopt(_ scan: inout ScanResult) {
    for index in scan.barcodes.indices {
      guard let workerID = scan.barcodes[index].sighting?.trackingID else { continue }
      let id = workerID &+ idOffset
      scan.barcodes[index].sighting?.trackingID = id
      highestID = max(id, highestID ?? id)
    }
    let first = firstFrame ?? scan.captured
    firstFrame = first
    if isReplacement, scan.captured - first < Self.settlingTime { scan.isConclusive = false }
  }
}
