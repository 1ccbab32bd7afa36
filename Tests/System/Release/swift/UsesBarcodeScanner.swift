// The snippet of the release's docs/swift.md, and then the names that its text gives.
import BarcodeScanner

func printCodes(in file: [UInt8]) async throws {
  var request = DetectBarcodesRequest()
  request.symbologies = [.qr, .ean13]
  for observation in try await request.perform(on: Image(decoding: file)) {
    print(observation.symbology, observation.payloadString, observation.corners.centre)
  }
}

func useNames(file: [UInt8], pixels: [UInt8]) async throws {
  var request = DetectBarcodesRequest()
  request.symbologies = BarcodeFormat.standard.subtracting([.rMQR, .microPDF417, .dataBarLimited])
  request.filter.window = BarcodeFilter.Window(left: 0, top: 0, right: 1, bottom: 1)
  request.filter.lengths = [.itf: [14]]
  request.filter.maxBarcodes = 1
  request.filter.charset = TextEncoding(name: "GBK")
  for format: PixelFormat in [.gray, .rgba] {
    let image = try Image(size: PixelSize(width: 1, height: 1), format: format, pixels: pixels)
    _ = try await request.perform(on: image)
  }
  for barcode: Barcode in try await request.perform(on: file) {
    let _: Int? = barcode.page
    let _: BarcodeContent? = barcode.content
  }
}
