import Pixels
import TestSupport
import Testing

/// ImageMagick writes each file, and its own reading of that file says what the pixels must be.
struct PictureFileTests {
  /// Odd sides, so that rows need padding and tiles overhang.
  private static let opaque: Image = .pattern(width: 45, height: 37)

  private static let translucent: Image = {
    var image = opaque
    image.withMutableView { view in
      for y in 0..<view.height {
        for x in 0..<view.width { view.row(y)[4 * x + 3] = [0, 85, 170, 255][(x + y) % 4] }
      }
    }
    return image
  }()

  private func convert(_ file: [UInt8], _ recipe: String) throws -> [UInt8] {
    try Program.output(of: ["convert", "-"] + recipe.split(separator: " ").map(String.init), input: file)
  }

  private func expectSameAsImageMagick(_ image: Image, savedBy recipe: String) throws {
    let file = try convert(PNG.encode(image), recipe)
    let shown = "-auto-orient -colorspace sRGB -background white -alpha remove -depth 8 ppm:-"
    let expected = try Image(decoding: convert(file, shown), as: .rgba)
    let decoded = try Image(decoding: file, as: .rgba)
    try #require(decoded.size == expected.size)
    let worst = zip(decoded.pixels, expected.pixels).map { abs(Int($0) - Int($1)) }.max()
    #expect(try #require(worst) <= 2)
  }

  @Test(arguments: [
    "-monochrome -compress Fax tiff:-", "-monochrome -compress Group4 tiff:-",
    "-monochrome -compress Group4 -define tiff:fill-order=lsb tiff:-", "-type Grayscale -depth 4 tiff:-",
    "-type Grayscale -depth 16 -define tiff:endian=msb tiff:-", "-type Palette -compress RLE tiff:-",
    "-compress LZW tiff:-", "-depth 16 -compress Zip tiff:-", "-alpha off -compress JPEG tiff:-",
    "-interlace Plane tiff:-", "-alpha off -colorspace CMYK tiff:-",
    "-alpha off -colorspace CMYK -depth 16 tiff:-",
    "-define tiff:tile-geometry=16x16 tiff:-", "-define tiff:rows-per-strip=5 tiff:-", "tiff64:-",
    "gif:-", "gif87:-", "-interlace GIF gif:-",
    "-monochrome bmp3:-", "-monochrome bmp2:-", "-colors 16 bmp:-", "-colors 200 -compress None bmp3:-",
    "-colors 200 -compress RLE bmp3:-", "-colors 200 bmp2:-", "-alpha off bmp3:-", "-alpha off bmp:-",
    "-alpha off -define bmp:subtype=RGB565 bmp:-", "-alpha off -define bmp:subtype=RGB555 bmp:-",
  ])
  func opaqueFile(recipe: String) throws { try expectSameAsImageMagick(Self.opaque, savedBy: recipe) }

  @Test(arguments: [
    "tiff:-", "-define tiff:alpha=associated tiff:-", "-depth 16 tiff:-", "-type GrayscaleAlpha tiff:-",
    "-type GrayscaleAlpha -depth 2 tiff:-", "-type GrayscaleAlpha -define tiff:alpha=associated tiff:-",
    "-type GrayscaleAlpha -depth 16 -define tiff:tile-geometry=16x16 tiff:-", "-type PaletteAlpha tiff:-",
    "-colorspace CMYK -define tiff:rows-per-strip=5 tiff:-", "gif:-", "bmp:-",
  ])
  func transparencyLiesOnWhite(recipe: String) throws {
    try expectSameAsImageMagick(Self.translucent, savedBy: recipe)
  }

  @Test(arguments: [
    "TopLeft", "TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom",
  ])
  func tiffIsTurnedAsItsOrientationSays(orientation: String) throws {
    try expectSameAsImageMagick(Self.opaque, savedBy: "-orient \(orientation) tiff:-")
  }

  @Test(arguments: [("204x98", 45, 77), ("100x200", 90, 37), ("204x196", 45, 37), ("300x1", 45, 37)])
  func faxPixelsAreMadeSquare(density: String, width: Int, height: Int) throws {
    let file = try convert(PNG.encode(Self.opaque), "-density \(density) -monochrome -compress Fax tiff:-")
    #expect(try Image(decoding: file).size == PixelSize(width: width, height: height))
  }

  @Test(arguments: ["None", "Background", "Previous"])
  func gifFramesLieOverThoseBefore(disposal: String) throws {
    let patches =
      "( -size 9x7 xc:red -repage +3+4 ) ( -size 20x5 xc:blue -repage +8+6 ) ( xc:lime -repage +30+35 )"
    let file = try convert(PNG.encode(Self.opaque), "( \(patches) -set dispose \(disposal) ) gif:-")
    let shown = try convert(file, "-coalesce -background white -alpha remove +repage -append -depth 8 ppm:-")
    #expect(try pages(of: file).flatMap { try $0.get().pixels } == Image(decoding: shown, as: .rgba).pixels)
  }

  /// ImageMagick writes neither kind. Both are 3×2 pixels, with black, grey and white as their palette.
  @Test(arguments: [
    ("feffffff 0100 0800 00000000", "00010200 02020000"),
    ("02000000 0100 0400 02000000", "0003 2200 0000 0002 0100 0212 0001"),
  ])
  func topDownAndRLE4Bitmaps(layout: String, pixels: String) throws {
    let unused = String(repeating: "00", count: 20)
    let file = [UInt8](
      hex:
        "424d 00000000 00000000 42000000 28000000 03000000 \(layout) \(unused) 00000000 80808000 ffffff00 \(pixels)"
    )
    #expect(try Image(decoding: file, as: .rgba).pixels.striding(by: 4) == [0, 128, 255, 255, 255, 0])
  }

  @Test(arguments: [(0, 3), (1, 2)])
  func smallerPageThatIsFlaggedAsReducedIsAThumbnail(subfileType: UInt8, count: Int) throws {
    var file = try convert(PNG.encode(Self.opaque), "-duplicate 1 ( +clone -resize 50% ) tiff:-")
    let field = [UInt8](hex: "fe00 0400 01000000")
    for start in file.indices where file[start...].starts(with: field) {
      file[start + field.count] = subfileType
    }
    #expect(try pages(of: file).count == count)
  }

  @Test(arguments: ["tiff", "gif"])
  func pageBeyondTheBudgetIsRefusedAndEndsTheFile(format: String) throws {
    let file = try convert(PNG.encode(Self.opaque), "-duplicate 4 \(format):-")
    let area = Self.opaque.size.area
    let read = try pages(of: file, budget: PixelBudget(page: area, file: 2 * area))
    #expect(read.map { (try? $0.get()) != nil } == [true, true, false])
  }

  private func pages(of file: [UInt8], budget: PixelBudget = .standard) throws -> [Result<Image, any Error>] {
    try file.withUnsafeBytes { bytes in
      let reader = try PageReader(bytes, budget: budget)
      var pages: [Result<Image, any Error>] = []
      while reader.hasPage { pages.append(Result { try reader.nextPage(as: .rgba) }) }
      return pages
    }
  }
}

extension [UInt8] {
  fileprivate func striding(by step: Int) -> [UInt8] { stride(from: 0, to: count, by: step).map { self[$0] } }
}
