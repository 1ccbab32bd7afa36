@_exported import BarcodeModel
import Pixels

public final class Scanner {
  public init() {}
  public func scanFrame(_ l: PixelView, number: Int, timestamp: Int, for f: Set<BarcodeFormat>) -> [Barcode] {
    []
  }
  public func scanPicture(_ l: PixelView, for f: Set<BarcodeFormat>) -> [Barcode] { [] }
}
