import CKernels
import Glibc
import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// Matrix symbols that are blurred, bent, decorated or coloured.
struct GridTests {
  private static let formats: [BarcodeFormat] = [.qr, .dataMatrix, .aztec]

  /// The attempts that read something, after checking that the picture gives the sample and nothing else.
  private func attempts(reading sample: Sample, in picture: Image) -> [String] {
    let (found, explanation) = picture.withView { Scanner().explainPicture($0, for: BarcodeFilter()) }
    #expect(found.map(\.text) == [sample.text])
    return explanation.places.flatMap(\.steps).filter { !$0.read.isEmpty }.map(\.attempt)
  }

  /// A picture whose every pixel is made from its place.
  private func drawn(width: Int, height: Int, level: (_ x: Int, _ y: Int) -> UInt8) -> Image {
    Image(size: PixelSize(width: width, height: height), format: .gray) { view in
      for y in 0..<height {
        for x in 0..<width { view.row(y)[x] = level(x, y) }
      }
    }
  }

  @Test(arguments: formats) func aSymbolFarOutOfFocusIsRestored(format: BarcodeFormat) throws {
    let sample = Sample.of(format)
    let picture = try sample.draw(module: 10).padded(80).altered(
      "-rotate", "6", "-define", "convolve:scale=!", "-morphology", "Convolve", "Disk:10.5", "-gamma", "1.8",
      "-resize", "44%", "+level", "15%,85%")
    #expect(attempts(reading: sample, in: picture) == ["restored grid"])
  }

  @Test(arguments: formats) func aSharpSymbolIsNeverRestored(format: BarcodeFormat) throws {
    let picture = Shot(module: 4).take(try Sample.of(format).draw(module: Shot.fine))
    let (found, explanation) = picture.withView { Scanner().explainPicture($0, for: BarcodeFilter()) }
    #expect(found.count == 1)
    #expect(!explanation.places.flatMap(\.steps).contains { $0.attempt.contains("restor") })
  }

  /// The middle of the symbol faces the camera, and its sides lie 50 degrees around the vial.
  @Test(arguments: formats) func aSymbolAroundAVialReads(format: BarcodeFormat) throws {
    let sample = Sample.of(format)
    let label = try sample.draw(module: 8)
    let radius = Float(label.size.width) / 2 / (50 * .pi / 180)
    let page = label.padded(24)
    let middle = Float(page.size.width) / 2
    let picture = page.withView { view in
      let probe = Probe(view)
      return drawn(width: view.width, height: view.height) { x, y in
        let turn = asin(((Float(x) - middle) / radius).clamped(to: -1...1))
        return UInt8(probe[Point(middle + radius * turn, Float(y) + radius / 5 * (1 - cos(turn)))])
      }
    }
    #expect(scan(picture.padded(20)).map(\.text) == [sample.text])
  }

  @Test(arguments: formats) func aSymbolOnWavyPaperReads(format: BarcodeFormat) throws {
    let sample = Sample.of(format)
    let picture = try sample.draw(module: 6).padded().altered(
      "-wave", "7x200", "-rotate", "90", "-wave", "6x230")
    #expect(scan(picture).map(\.text) == [sample.text])
  }

  /// Outside the fixed patterns only the middle ninth of a module is data, and the rest is a picture's dots.
  @Test func aHalftoneQRCodeReads() throws {
    let symbol = try Sample.of(.qr).draw(module: 9)
    let side = symbol.size.width
    let shape = SymbolShape(family: .qr, columns: side / 9, rows: side / 9)
    var random = SeededGenerator(seed: 5)
    let dots = random.bytes(side * side / 9)
    let picture = drawn(width: side, height: side) { x, y in
      let isMiddle = x % 9 / 3 == 1 && y % 9 / 3 == 1
      if isMiddle || shape.fixedModule(x: x / 9, y: y / 9) != nil { return symbol.pixels[y * side + x] }
      return Int(dots[y / 3 * side / 3 + x / 3]) < 255 * x / side ? 255 : 0
    }
    #expect(scan(picture.padded(36)).map(\.text) == [Sample.of(.qr).text])
  }

  /// A terminal draws two rows of modules in a line of text, and may leave a gap after each line.
  @Test(arguments: [2, 5]) func rowsThatATerminalHasDrawnApartRead(gap: Int) throws {
    let symbol = try Sample.of(.qr).draw(module: 8).padded(32)
    let line = 16 + gap
    let picture = drawn(width: symbol.size.width, height: symbol.size.height / 16 * line) { x, y in
      y % line < 16 ? symbol.pixels[(y / line * 16 + y % line) * symbol.size.width + x] : 255
    }
    #expect(scan(picture).map(\.text) == [Sample.of(.qr).text])
  }

  @Test func aMaxiCodeWhoseRowsAreRoundedToWholePixelsReads() throws {
    let picture = try Zint.draw("MAXICODE", "Parcel 7 of 9", options: ["--mode=4", "--scale=0.5"])
    #expect(scan(picture.padded(30)).map(\.text) == ["Parcel 7 of 9"])
  }

  /// Ink and paper as RGBA: of one brightness, and white on nothing.
  @Test(arguments: [
    ([UInt8(220), 40, 40, 255], [UInt8(0), 125, 180, 255]), ([255, 255, 255, 255], [0, 0, 0, 0]),
  ])
  func aSymbolThatIsBlankInGreyOnWhiteReads(ink: [UInt8], paper: [UInt8]) async throws {
    let symbol = try Sample.of(.qr).draw(module: 5).padded(20)
    let picture = try Image(
      size: symbol.size, format: .rgba, pixels: symbol.pixels.flatMap { $0 < 128 ? ink : paper })
    let request = DetectBarcodesRequest()
    #expect(try await request.perform(on: picture).count == 1)
    #expect(try await request.perform(on: PNG.encode(picture)).count == 1)
  }

  @Test func aLargerPhotoHasALargerBudgetUpToALimit() {
    let budgets = [300_000, 2_000_000, 12_000_000, 16_000_000, 200_000_000].map {
      Budget.picture(pixels: $0).remaining
    }
    #expect(budgets[0] == Budget.picture.remaining && budgets[1] == budgets[0])
    #expect(budgets[2] > 2 * budgets[1] && budgets[4] == budgets[3])
  }

  /// Eighteen cells take both the kernel's wide step and its narrow one.
  @Test func theVectorKernelComputesAConvolution() {
    var layer = cnetwork_grid_restorer().layers[4]
    let cells = 18
    let rowStep = (cells + 2 * layer.dilation) * layer.inputs
    var random = SeededGenerator(seed: 7)
    let input = (0..<rowStep * (2 * layer.dilation + 1)).map { _ in Float.random(in: 0...1, using: &random) }
    var output = [Float](repeating: .nan, count: cells * layer.outputs)
    let step = layer.inputs
    cnetwork_apply(&layer, input, rowStep, step, &output, cells)
    let taps = layer.rows * layer.columns * layer.inputs
    for index in stride(from: 0, to: output.count, by: 7) {
      let (cell, channel) = index.quotientAndRemainder(dividingBy: layer.outputs)
      var sum: Float = 0
      for tap in 0..<taps {
        let (place, source) = tap.quotientAndRemainder(dividingBy: layer.inputs)
        let offset = place / layer.columns * rowStep + place % layer.columns * step
        let weight = layer.weights[(channel / 16 * taps + tap) * 16 + channel % 16]
        sum += weight * input[cell * step + offset * layer.dilation + source]
      }
      #expect(abs(output[index] - (sum * layer.scale + layer.biases[channel])) < 1e-3)
    }
  }
}
