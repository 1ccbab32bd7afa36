import BarcodeModel
import Pixels
import Posix

/// The format in which a command saves a picture, which follows the file's name.
enum SavedFormat: Sendable {
  case png
  case jpeg

  private static let jpegExtensions: Set<String> = ["jpg", "jpeg", "jpe", "jfif"]
  /// High enough that the codes in a saved picture read again.
  private static let jpegQuality: Int = 92

  /// A name that promises no format, such as `/dev/stdout` or `frame.tmp`, gets PNG.
  init(forName path: String) throws(Failure) {
    let ending = FileSystem.fileExtension(of: path)
    if Self.jpegExtensions.contains(ending) {
      self = .jpeg
    } else if ending == "png" || !InputKind.pictureExtensions.contains(ending) {
      self = .png
    } else {
      throw Failure("cannot save \(path) as \(ending.uppercased()); end the name in .png or .jpg")
    }
  }

  func save(_ image: Image, to path: String) throws {
    let file = try self == .png ? PNG.encode(image) : JPEGEncoder.encode(image, quality: Self.jpegQuality)
    try Descriptor.open(path, for: .replace).write(file)
  }
}

extension Image {
  /// Draws on an RGBA picture.
  mutating func outline(_ barcodes: [Barcode]) {
    withMutableView { view in
      for barcode in barcodes { view.outline(barcode.corners.points) }
    }
  }
}
