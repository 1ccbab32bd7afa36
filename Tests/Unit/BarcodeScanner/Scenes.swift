import Pixels
import TestSupport

@testable import BarcodeScanner

/// A symbol as zint draws it, with what the contract says that it reads as.
struct Sample: CustomStringConvertible {
  let format: BarcodeFormat
  let symbology: String
  let data: String
  let text: String
  var options: [String] = []

  init(
    _ format: BarcodeFormat, _ symbology: String, _ data: String, reads text: String? = nil,
    options: [String] = []
  ) {
    (self.format, self.symbology, self.data, self.text, self.options) = (
      format, symbology, data, text ?? data, options
    )
  }

  var description: String { "\(symbology) \(data)" }

  func draw(module: Int = 4) throws -> Image {
    try Zint.draw(symbology, data, module: module, options: options)
  }

  static let all: [Sample] = [
    Sample(.qr, "QRCODE", "https://example.org/ticket/8841"),
    Sample(.microQR, "MICROQR", "gate-4"),
    Sample(.rMQR, "RMQR", "TUBE-00417"),
    Sample(.dataBarLimited, "DBAR_LTD", "0400123456788", reads: "0104001234567884"),
    Sample(.dataMatrix, "DATAMATRIX", "LOT 2207-A SERIAL 15", options: ["--square"]),
    Sample(.aztec, "AZTEC", "GATE 4 SEAT 17C ROW 9"),
    Sample(.pdf417, "PDF417", "Parcel 7 of 9, dock 12"),
    Sample(.microPDF417, "MICROPDF417", "WARD 4 BED 12 ID 99120", options: ["--cols=3"]),
    Sample(.maxiCode, "MAXICODE", "Parcel 7 of 9", options: ["--mode=4", "--scale=1"]),
    Sample(.ean13, "EANX", "590123412345", reads: "5901234123457"),
    Sample(.ean8, "EANX", "9638507", reads: "96385074"),
    Sample(.upcA, "UPCA", "03600029145", reads: "036000291452"),
    Sample(.upcE, "UPCE", "0425261", reads: "04252614"),
    Sample(.code39, "CODE39", "BIN-42/A"),
    Sample(.code93, "CODE93", "Shelf 93"),
    Sample(.code128, "CODE128", "Order-000417"),
    Sample(.codabar, "CODABAR", "A204815B", reads: "204815"),
    Sample(.itf, "C25INTER", "40719253861204"),
    Sample(.dataBar, "DBAR_OMN", "0400123456789", reads: "0104001234567891"),
    Sample(
      .dataBarExpanded, "DBAR_EXP", "[01]04001234567891[10]LOT42[17]271231",
      reads: "010400123456789110LOT42\u{1d}17271231"),
  ]

  static func of(_ format: BarcodeFormat) -> Sample { all.filter { $0.format == format }[0] }
}

func scan(_ image: Image, _ formats: Set<BarcodeFormat> = BarcodeFormat.standard) -> [Barcode] {
  let filter = BarcodeFilter(formats: formats)
  let found = image.withView { Scanner().scanPicture($0, for: filter) }
  return filter.apply(to: found, width: image.size.width, height: image.size.height)
}

extension Image {
  /// In the middle of a white sheet with this much room on each side.
  func padded(_ margin: Int = 60, with ground: UInt8 = 255) -> Image {
    .sheet(
      width: size.width + 2 * margin, height: size.height + 2 * margin, with: [(self, margin, margin)],
      on: ground)
  }

  /// After ImageMagick has applied `operations`.
  func altered(_ operations: String...) throws -> Image {
    // Through a file, as Debian 13's -fx prints a word of its own on standard output.
    let folder = try TemporaryFolder()
    let output = ["+repage", "-depth", "8", folder["altered.pgm"]]
    let arguments = ["convert", "png:-", "-background", "white"] + operations + output
    _ = try Program.output(of: arguments, input: PNG.encode(self))
    return try Image(decoding: readFile(folder["altered.pgm"]))
  }
}
