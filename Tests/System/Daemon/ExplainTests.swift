import BridgeClient
import Foundation
import Pixels
import TestSupport
import Testing

@Suite struct ExplainTests {
  @Test func aDamagedCodeIsDrawnAndItsRefusalIsNamed() throws {
    var damaged = try Zint.draw("QRCODE", "https://example.org/ticket/8841")
    damaged.withMutableView { $0.cropped(x: 36..<$0.width, y: 36..<$0.height - 8).fill(255) }
    let sheet = Image.sheet(
      width: 700, height: 300, with: [(damaged, 40, 60), (try Zint.draw("DATAMATRIX", "whole"), 400, 90)])
    let folder = try TemporaryFolder()
    let picture = try folder.write(PNG.encode(sheet), to: "sheet.png")
    let output = try Program.output(of: [Daemon.binary, "scan", "--explain", folder["why/not"], picture])
    #expect(String(decoding: output, as: UTF8.self) == "DATAMATRIX\twhole\n")

    let report = try #require(
      JSONSerialization.jsonObject(with: Data(readFile(folder["why/not/report.json"]))) as? [String: Any])
    let places = try #require(report["places"] as? [[String: Any]])
    #expect(places.count { $0["read"] as? Bool == true } == 1)
    let refused = try #require(
      places.first { ($0["miss"] as? [String: Any])?["reason"] as? String == "errorCorrection" })
    let patch = try #require((refused["attempts"] as? [[String: Any]])?.first?["patch"] as? String)
    #expect(try Image(decoding: readFile(folder["why/not/\(patch)"])).size.width > 100)
    #expect(try Image(decoding: readFile(folder["why/not/overview.png"])).size == sheet.size)
    #expect(
      String(decoding: try readFile(folder["why/not/report.txt"]), as: UTF8.self).contains(
        "too much is damaged"))
  }

  @Test(arguments: [[], ["--formats", "qr,code128"]]) func theReportWarnsOfFormatsThatWereLeftOut(
    options: [String]
  ) throws {
    let folder = try TemporaryFolder()
    let sheet = Image.sheet(width: 200, height: 200, with: [(try Zint.draw("QRCODE", "ticket"), 40, 40)])
    let picture = try folder.write(PNG.encode(sheet), to: "sheet.png")
    _ = try Program.output(of: [Daemon.binary, "scan", "--explain", folder["why"], picture] + options)
    let report = String(decoding: try readFile(folder["why/report.txt"]), as: UTF8.self)
    #expect(report.hasPrefix(options.isEmpty ? "1. " : "The scan looked only for CODE_128, QR_CODE."))
  }

  @Test func manyFilesAreAnsweredInOrderAndEachGetsItsOwnFolder() throws {
    let folder = try TemporaryFolder()
    let texts = (0..<9).map { "file \($0)" }
    let paths = try texts.enumerated().map { index, text in
      // The first is by far the largest, so that the others finish before it.
      let side = index == 0 ? 3000 : 200
      return try folder.write(
        PNG.encode(.sheet(width: side, height: side, with: [(Zint.draw("QRCODE", text), 40, 40)])),
        to: "\(index).png")
    }
    let output = try Program.output(of: [Daemon.binary, "scan", "--explain", folder["why"]] + paths)
    #expect(
      String(decoding: output, as: UTF8.self).split(separator: "\n").map { String($0.suffix(6)) } == texts)
    #expect(try readFile(folder["why/9-8.png/report.txt"]).count > 0)
  }
}
