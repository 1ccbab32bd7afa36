import BarcodeModel

/// Remembers the places in a stream that have not read, so that costly attempts are spread over
/// frames and clutter that never reads is left alone most of the time.
struct Schedule {
  private struct Place {
    var job: Job
    var lastSeen: Int
    var due: Int
  }

  /// Frames to leave a place alone after every attempt on it has failed.
  private static let rest: Int = 30
  /// Frames after which a place that has not been located again is forgotten.
  private static let memory: Int = 24
  private static let mostPlaces: Int = 256

  private var places: [Place] = []

  /// The jobs that are due for this frame's candidates: new places first, then the longest waiting.
  mutating func jobs(for candidates: [Candidate], frame: Int) -> [(place: Int, job: Job)] {
    places.removeAll { frame - $0.lastSeen > Self.memory }
    for candidate in candidates {
      let known = places.firstIndex {
        $0.job.candidate.kind == candidate.kind && $0.job.candidate.box.resembles(candidate.box)
      }
      if let known {
        if places[known].lastSeen != frame {
          (places[known].job.candidate, places[known].lastSeen) = (candidate, frame)
        }
      } else if places.count < Self.mostPlaces {
        places.append(Place(job: Job(candidate), lastSeen: frame, due: 0))
      }
    }
    return places.indices.filter { places[$0].lastSeen == frame && places[$0].due <= frame }
      .sorted {
        (places[$0].due, places[$1].job.candidate.score) < (places[$1].due, places[$0].job.candidate.score)
      }
      .map { ($0, places[$0].job) }
  }

  mutating func record(_ job: Job, at place: Int, didRead: Bool, frame: Int) {
    let isSpent = job.attempts.isEmpty
    places[place].job = didRead || isSpent ? Job(job.candidate) : job
    places[place].due = didRead ? 0 : frame + (isSpent ? Self.rest : 1)
  }
}
