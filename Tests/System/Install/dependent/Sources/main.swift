import BarcodeScanner
import Foundation

let file = try Data(contentsOf: URL(filePath: CommandLine.arguments[1]))
for observation in try await DetectBarcodesRequest().perform(on: Image(decoding: Array(file))) {
  print(observation.symbology.rawValue, observation.payloadString)
}
