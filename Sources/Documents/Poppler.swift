import CDocuments
import Posix

/// Any object of a library that is loaded at run time.
typealias Handle = UnsafeMutableRawPointer

/// The functions of Poppler's GLib interface that we use, with those of GLib and fontconfig that it needs.
/// All are in Poppler 0.82.
enum Poppler {
  typealias ErrorSlot = UnsafeMutablePointer<UnsafeMutablePointer<CPopplerError>?>
  private typealias Text = UnsafePointer<CChar>
  private typealias LogHandler = @convention(c) (Text?, Int32, Text?, Handle?) -> Void

  /// `POPPLER_ERROR_ENCRYPTED`.
  static let encryptedError: Int32 = 1

  static let isLoaded: Bool = {
    guard SharedLibrary.load("libpoppler-glib.so.8"),
      SharedLibrary.path(ofSymbol: "poppler_document_new_from_bytes") != nil
    else { return false }
    _ = setLogHandler({ _, _, message, _ in Poppler.note(message) }, nil)
    // The sandbox reaches no font. Without it, a substitute font would hide that a barcode's is missing.
    _ = setFonts(noFonts())
    return true
  }()

  /// Poppler draws what it can of a page, and only logs its troubles. Most are harmless, and whole files cause
  /// them too. This is the first that says that compressed data is broken, so that a part of the page is missing.
  static let brokenStream: Locked<String?> = Locked(nil)
  /// The first part that it says it has left out.
  static let omission: Locked<PDFOmission?> = Locked(nil)

  private static func note(_ message: Text?) {
    guard let text = message.map({ String(cString: $0) }) else { return }
    if text.contains("flate stream") || text.contains("LZW stream") {
      brokenStream.withLock { $0 = $0 ?? text }
    }
    omission.withLock { $0 = $0 ?? PDFOmission(logLine: text) }
  }

  private static let setLogHandler: @convention(c) (LogHandler, Handle?) -> Handle? = SharedLibrary.bind(
    "g_log_set_default_handler")
  private static let noFonts: @convention(c) () -> Handle? = SharedLibrary.bind("FcConfigCreate")
  private static let setFonts: @convention(c) (Handle?) -> Int32 = SharedLibrary.bind("FcConfigSetCurrent")
  static let borrowBytes: @convention(c) (UnsafeRawPointer?, Int) -> Handle = SharedLibrary.bind(
    "g_bytes_new_static")
  static let releaseBytes: @convention(c) (Handle) -> Void = SharedLibrary.bind("g_bytes_unref")
  static let release: @convention(c) (Handle) -> Void = SharedLibrary.bind("g_object_unref")
  static let freeError: @convention(c) (Handle) -> Void = SharedLibrary.bind("g_error_free")

  static let open: @convention(c) (Handle, UnsafePointer<CChar>?, ErrorSlot) -> Handle? = SharedLibrary.bind(
    "poppler_document_new_from_bytes")
  static let pageCount: @convention(c) (Handle) -> Int32 = SharedLibrary.bind("poppler_document_get_n_pages")
  static let page: @convention(c) (Handle, Int32) -> Handle? = SharedLibrary.bind("poppler_document_get_page")
  static let pageSize:
    @convention(c) (Handle, UnsafeMutablePointer<Double>, UnsafeMutablePointer<Double>) -> Void =
      SharedLibrary.bind("poppler_page_get_size")
  static let render: @convention(c) (Handle, Handle) -> Void = SharedLibrary.bind("poppler_page_render")
}

/// The functions of cairo, which Poppler draws with.
enum Cairo {
  /// `CAIRO_FORMAT_ARGB32`, which in memory is blue, green, red and alpha.
  static let argb32: Int32 = 0
  /// `CAIRO_OPERATOR_DEST_OVER`.
  static let beneath: Int32 = 7
  /// It takes surfaces of up to 32,767 pixels a side, but silently paints nothing on the very largest.
  static let maxSide: Int = 32000

  static let surface: @convention(c) (UnsafeMutablePointer<UInt8>, Int32, Int32, Int32, Int32) -> Handle =
    SharedLibrary.bind("cairo_image_surface_create_for_data")
  static let destroySurface: @convention(c) (Handle) -> Void = SharedLibrary.bind("cairo_surface_destroy")
  static let context: @convention(c) (Handle) -> Handle = SharedLibrary.bind("cairo_create")
  static let destroy: @convention(c) (Handle) -> Void = SharedLibrary.bind("cairo_destroy")
  static let scale: @convention(c) (Handle, Double, Double) -> Void = SharedLibrary.bind("cairo_scale")
  static let setOperator: @convention(c) (Handle, Int32) -> Void = SharedLibrary.bind("cairo_set_operator")
  static let setColour: @convention(c) (Handle, Double, Double, Double) -> Void = SharedLibrary.bind(
    "cairo_set_source_rgb")
  static let paint: @convention(c) (Handle) -> Void = SharedLibrary.bind("cairo_paint")
  static let status: @convention(c) (Handle) -> Int32 = SharedLibrary.bind("cairo_status")
  static let describe: @convention(c) (Int32) -> UnsafePointer<CChar> = SharedLibrary.bind(
    "cairo_status_to_string")
}
