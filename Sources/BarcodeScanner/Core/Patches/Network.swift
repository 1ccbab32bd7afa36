import CKernels
import Glibc

/// A small residual convolutional network. Its first layer turns every three samples, each way, into one cell.
/// Pairs of a gate and a convolution follow, and a last layer gives sixteen values for each cell.
struct Network {
  typealias Lanes = SIMD16<Float>

  /// Samples to a cell.
  static let stride: Int = 3
  /// The width of an input must be a multiple of this.
  static let widthStep: Int = stride * Int(CNETWORK_CELLS)
  private static let productsPerWork: Int = 50

  private let layers: UnsafeBufferPointer<CNetworkLayer>

  init(_ network: CNetwork) { layers = UnsafeBufferPointer(start: network.layers, count: network.count) }

  /// The input is one row, or a multiple of ``stride`` rows. Beyond it everything is zero.
  func callAsFunction(_ input: Plane<Float>, meter: WorkMeter) -> Plane<Lanes> {
    let columns = input.columns / Self.stride
    let rows = max(input.rows / Self.stride, 1)
    let products = layers.filter { $0.columns > 1 }.map { $0.inputs * $0.outputs * $0.rows * $0.columns }
    meter.charge(columns * rows * products.reduce(0, +) / Self.productsPerWork)

    var features = firstFeatures(of: input, columns: columns, rows: rows)
    var active = Activations(columns: columns, rows: rows, for: layers.dropFirst())
    var row = [Lanes](repeating: .zero, count: features.columns)
    for index in Swift.stride(from: 1, to: layers.count - 1, by: 2) {
      let mean = active.rectify(features)
      let gates = Self.gates(layers[index], mean: mean)
      for y in 0..<rows {
        active.convolve(with: layers[index + 1], row: y, into: &row)
        for cell in Swift.stride(from: 0, to: row.count, by: gates.count) {
          for part in gates.indices { features[cell + part, y] += row[cell + part] * gates[part] }
        }
      }
    }
    _ = active.rectify(features)
    return Plane(
      columns: columns, rows: rows,
      fillingRows: { y, row in
        active.convolve(with: layers[layers.count - 1], row: y, into: row)
      })
  }

  /// Each cell's vectors lie side by side in its row.
  private func firstFeatures(of input: Plane<Float>, columns: Int, rows: Int) -> Plane<Lanes> {
    let layer = layers[0]
    let left = (layer.columns - Self.stride) / 2
    let top = max(layer.rows - Self.stride, 0) / 2
    let padded = Plane<Float>(columns: input.columns + 2 * left, rows: input.rows + 2 * top) { x, y in
      input.contains(x - left, y - top) ? input[x - left, y - top] : 0
    }
    return Plane(
      columns: columns * layer.outputs / Lanes.scalarCount, rows: rows,
      fillingRows: { y, row in
        layer.apply(
          to: padded.values, from: y * Self.stride * padded.columns, steps: (padded.columns, Self.stride),
          cells: columns, into: row)
      })
  }

  /// From 0 to 1 for each channel.
  private static func gates(_ layer: CNetworkLayer, mean: [Lanes]) -> [Lanes] {
    let cells = Int(CNETWORK_CELLS)
    var odds = [Lanes](repeating: .zero, count: cells * mean.count)
    layer.apply(to: mean, from: 0, steps: (0, 0), cells: cells, into: &odds)
    return odds.prefix(mean.count).map { odds in Lanes(odds.indices.map { 0.5 + tanh(odds[$0] / 2) / 2 }) }
  }

  /// The positive part of the features, in a border of zeros that every layer's taps stay within.
  private struct Activations {
    private let columns: Int
    private let border: SIMD2<Int>
    private let vectors: Int
    private var padded: Plane<Lanes>

    init(columns: Int, rows: Int, for layers: some Collection<CNetworkLayer>) {
      self.columns = columns
      border = layers.reduce(.zero) { pointwiseMax($0, $1.reach) }
      vectors = (layers.first?.inputs ?? 0) / Lanes.scalarCount
      padded = Plane(columns: (columns + 2 * border.x) * vectors, rows: rows + 2 * border.y, repeating: .zero)
    }

    /// Returns the mean of each channel.
    mutating func rectify(_ features: Plane<Lanes>) -> [Lanes] {
      (0..<vectors).map { part in
        var sum = Lanes.zero
        for y in 0..<features.rows {
          for x in Swift.stride(from: part, to: features.columns, by: vectors) {
            let value = features[x, y].replacing(with: 0, where: features[x, y] .< 0)
            padded[x + border.x * vectors, y + border.y] = value
            sum += value
          }
        }
        return sum / Float(columns * features.rows)
      }
    }

    func convolve(with layer: CNetworkLayer, row: Int, into target: UnsafeMutablePointer<Lanes>) {
      let corner = border &- layer.reach
      layer.apply(
        to: padded.values, from: (row + corner.y) * padded.columns + corner.x * vectors,
        steps: (padded.columns * Lanes.scalarCount, layer.inputs), cells: columns, into: target)
    }
  }
}

extension CNetworkLayer {
  /// The cells from its middle tap to its outermost.
  fileprivate var reach: SIMD2<Int> { SIMD2(columns / 2, rows / 2) &* dilation }

  /// The elements of `source` are floats, or vectors of them. The steps count floats.
  fileprivate func apply<Element>(
    to source: UnsafePointer<Element>, from first: Int, steps: (row: Int, cell: Int), cells: Int,
    into target: UnsafeMutablePointer<Network.Lanes>
  ) {
    var layer = self
    cnetwork_apply(
      &layer, UnsafeRawPointer(source + first).assumingMemoryBound(to: Float.self), steps.row, steps.cell,
      UnsafeMutableRawPointer(target).assumingMemoryBound(to: Float.self), cells)
  }
}

extension Plane<Network.Lanes> {
  fileprivate init(columns: Int, rows: Int, fillingRows fill: (Int, UnsafeMutablePointer<Value>) -> Void) {
    self.init(columns: columns, rows: rows, repeating: .zero)
    func fillAll(_ base: UnsafeMutablePointer<Value>) {
      for y in 0..<rows { fill(y, base + y * columns) }
    }
    fillAll(&values)
  }
}
