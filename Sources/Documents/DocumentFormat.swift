import Pixels

/// The kinds of file that the machine's own libraries read. These are optional, and are loaded at run time.
package enum DocumentFormat: String, CaseIterable, Sendable {
  case pdf = "PDF"
  case heic = "HEIC"
  case avif = "AVIF"

  /// For messages.
  package static let names: String = "PDF, HEIC or AVIF"
  /// As much of a file's start as tells its format. Viewers look this far for a PDF's header.
  package static let headBytes: Int = 1024

  /// Nil for any other kind of file.
  package init?(of file: some Collection<UInt8>) {
    let head = Array(file.prefix(Self.headBytes))
    let name = Image.unreadFormatName(startingWith: head)
    if let format = name.flatMap(Self.init(rawValue:)) {
      self = format
    } else if name == "HEIF" {
      // The generic brand, after which the compatible ones name the codec.
      self = head.firstRange(of: "avif".utf8) == nil ? .heic : .avif
    } else if !Image.isPictureFile(startingWith: head), head.firstRange(of: "%PDF-".utf8) != nil {
      self = .pdf
    } else {
      return nil
    }
  }

  /// Loads its library if need be, which a confined process can no longer do.
  /// - Returns: The Debian package that is missing, or nil if the format can be read.
  @discardableResult
  package func load() -> String? {
    switch self {
    case .pdf: Poppler.isLoaded ? nil : "libpoppler-glib8"
    case .heic: Heif.missingPackage(for: .hevc)
    case .avif: Heif.missingPackage(for: .av1)
    }
  }

  /// The bytes must outlive the reader.
  package func reader(of file: UnsafeRawBufferPointer) throws -> PageReader {
    if let package = load() { throw DocumentError.missing(package: package, for: self) }
    if self == .pdf { return try PageReader { try PDFPages(file) } }
    return try PageReader { try HeifPictures(file, format: self) }
  }
}

/// Why a file that may well be whole cannot be read.
enum DocumentError: Error, CustomStringConvertible {
  case missing(package: String, for: DocumentFormat)
  case locked

  var description: String {
    switch self {
    case .missing(let package, let format): "to read \(format.rawValue), install \(package)"
    case .locked:
      "the PDF is locked with a password; unlock it with `qpdf --password=PASSWORD --decrypt FILE unlocked.pdf`"
    }
  }
}
