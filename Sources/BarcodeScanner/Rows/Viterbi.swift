/// The Viterbi algorithm: the states, one for each of `count` steps, with the least sum of `cost` and of `bend` from step to step.
func cheapestPath<State>(
  through states: [State], count: Int, cost: (_ step: Int, State) -> Float, bend: (State, State) -> Float
) -> [State] {
  var totals = [Float](repeating: 0, count: states.count)
  var origins: [[Int]] = []
  for step in 0..<count {
    let arrivals = states.map { state in
      states.indices.reduce((total: Float.infinity, origin: 0)) { best, origin in
        let total = totals[origin] + bend(states[origin], state)
        return total < best.total ? (total, origin) : best
      }
    }
    origins.append(arrivals.map(\.origin))
    totals = zip(arrivals, states).map { $0.total + cost(step, $1) }
  }
  var index = totals.indices.min { totals[$0] < totals[$1] } ?? 0
  return origins.reversed().map { origin in
    defer { index = origin[index] }
    return states[index]
  }.reversed()
}
