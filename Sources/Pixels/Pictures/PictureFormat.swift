/// The kinds of picture file that are read, recognised by their content.
enum PictureFormat {
  case png, jpeg, webp, tiff, gif, bmp, pnm

  /// Begins the name of a file that is refused for its length.
  static let overLimit: String = "a file of over "

  /// The formats that this module only names. ISO media files have their brand at byte 8.
  private static let others: [(signature: String, offset: Int, name: String)] = [
    ("%PDF", 0, "PDF"), ("ftypavi", 4, "AVIF"), ("ftyphei", 4, "HEIC"), ("ftyphev", 4, "HEIC"),
    ("ftypmif1", 4, "HEIF"), ("ftypmsf1", 4, "HEIF"), ("<svg", 0, "SVG"), ("\u{ff}\n", 0, "JPEG XL"),
    ("JXL ", 4, "JPEG XL"), ("P7\n", 0, "PAM"),
  ]
  /// Classic TIFF and BigTIFF, in each byte order.
  private static let tiffSignatures: [String] = ["II*\0", "MM\0*", "II+\0", "MM\0+"]

  init?(of file: UnsafeRawBufferPointer) {
    if file.has("\u{89}PNG") {
      self = .png
    } else if file.has("\u{ff}\u{d8}\u{ff}") {
      self = .jpeg
    } else if file.has("RIFF"), file.has("WEBP", at: 8) {
      self = .webp
    } else if Self.tiffSignatures.contains(where: { file.has($0) }) {
      self = .tiff
    } else if file.has("GIF87a") || file.has("GIF89a") {
      self = .gif
    } else if BMPHeader.recognises(file) {
      self = .bmp
    } else if PNMPages.recognises(file) {
      self = .pnm
    } else {
      return nil
    }
  }

  /// The name of a format that is known and not read.
  static func otherName(of file: UnsafeRawBufferPointer) -> String? {
    others.first { file.has($0.signature, at: $0.offset) }?.name
  }

  /// How to get a readable picture from a file of the named format.
  static func conversion(from name: String) -> String {
    switch name {
    case "PDF": "convert its pages with `pdftoppm -r 300 -png FILE page`, from poppler-utils"
    case "HEIC", "HEIF": "convert it with `heif-convert FILE picture.png`, from libheif-examples"
    case "AVIF": "convert it with `avifdec FILE picture.png`, from libavif-bin"
    case _ where name.hasPrefix(overLimit): "split it"
    default: "save the picture as \(Image.formatNames)"
    }
  }
}

extension Image {
  /// The formats that are read, for messages.
  package static let formatNames: String = "PNG, JPEG, WebP, TIFF, GIF, BMP or PNM"

  /// The name of the format of a file that begins so, if it is one that this module only names.
  package static func unreadFormatName(startingWith head: [UInt8]) -> String? {
    head.withUnsafeBytes { PictureFormat(of: $0) == nil ? PictureFormat.otherName(of: $0) : nil }
  }

  /// Whether a file that begins so is a picture, of a format that is read or of one that is only named.
  package static func isPictureFile(startingWith head: [UInt8]) -> Bool {
    head.withUnsafeBytes { PictureFormat(of: $0) != nil || PictureFormat.otherName(of: $0) != nil }
  }
}
