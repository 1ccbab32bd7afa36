import BarcodeScanner
import TestSupport
import Testing

struct GuardBarTests {
  @Test(arguments: ["0425261", "0123456", "0987654", "0550019"], [2, 4])
  func longEndGuardDoesNotSkewAnUprightUPCE(digits: String, module: Int) throws {
    let found = try #require(scan(try Zint.draw("UPCE", digits, module: module).padded()).first)
    #expect(abs(found.corners.bottomRight.y - found.corners.bottomLeft.y) <= Float(2 * module))
    #expect([359, 0, 1].contains(found.angle))
  }
}
