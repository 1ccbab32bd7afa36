import CDocuments
import Posix

/// The functions of libheif that we use. All are in version 1.12, but for `heif_init`.
enum Heif {
  typealias Slot = UnsafeMutablePointer<Handle?>

  /// `heif_compression_format`.
  enum Codec: Int32 {
    case hevc = 1
    case av1 = 4
  }

  /// `heif_colorspace_RGB`, `heif_chroma_interleaved_RGBA` and `heif_channel_interleaved`. Deeper colour is
  /// brought down to these 8 bits.
  static let rgb: Int32 = 1
  static let interleavedRGBA: Int32 = 11
  static let interleavedChannel: Int32 = 10

  private static let isLoaded: Bool = {
    guard SharedLibrary.load("libheif.so.1"),
      SharedLibrary.path(ofSymbol: "heif_image_handle_is_premultiplied_alpha") != nil
    else { return false }
    // It loads the codecs, where those are plugins.
    let initialise: (@convention(c) (Handle?) -> CHeifError)? = SharedLibrary.function(named: "heif_init")
    _ = initialise?(nil)
    return true
  }()

  static func missingPackage(for codec: Codec) -> String? {
    guard isLoaded else { return "libheif1" }
    if hasDecoder(codec.rawValue) != 0 { return nil }
    return codec == .hevc ? "libheif-plugin-libde265" : "libheif-plugin-dav1d"
  }

  private static let hasDecoder: @convention(c) (Int32) -> Int32 = SharedLibrary.bind(
    "heif_have_decoder_for_format")
  static let makeContext: @convention(c) () -> Handle = SharedLibrary.bind("heif_context_alloc")
  static let freeContext: @convention(c) (Handle) -> Void = SharedLibrary.bind("heif_context_free")
  static let read: @convention(c) (Handle, UnsafeRawPointer?, Int, Handle?) -> CHeifError =
    SharedLibrary.bind("heif_context_read_from_memory_without_copy")
  static let pictureCount: @convention(c) (Handle) -> Int32 = SharedLibrary.bind(
    "heif_context_get_number_of_top_level_images")
  static let listPictures: @convention(c) (Handle, UnsafeMutablePointer<UInt32>, Int32) -> Int32 =
    SharedLibrary.bind("heif_context_get_list_of_top_level_image_IDs")
  static let picture: @convention(c) (Handle, UInt32, Slot) -> CHeifError = SharedLibrary.bind(
    "heif_context_get_image_handle")

  static let releasePicture: @convention(c) (Handle?) -> Void = SharedLibrary.bind(
    "heif_image_handle_release")
  static let pictureWidth: @convention(c) (Handle?) -> Int32 = SharedLibrary.bind(
    "heif_image_handle_get_width")
  static let pictureHeight: @convention(c) (Handle?) -> Int32 = SharedLibrary.bind(
    "heif_image_handle_get_height")
  static let isPremultiplied: @convention(c) (Handle?) -> Int32 = SharedLibrary.bind(
    "heif_image_handle_is_premultiplied_alpha")
  static let decode: @convention(c) (Handle?, Slot, Int32, Int32, Handle?) -> CHeifError = SharedLibrary.bind(
    "heif_decode_image")

  static let releasePixels: @convention(c) (Handle?) -> Void = SharedLibrary.bind("heif_image_release")
  static let width: @convention(c) (Handle?, Int32) -> Int32 = SharedLibrary.bind("heif_image_get_width")
  static let height: @convention(c) (Handle?, Int32) -> Int32 = SharedLibrary.bind("heif_image_get_height")
  static let plane:
    @convention(c) (Handle?, Int32, UnsafeMutablePointer<Int32>) -> UnsafeMutablePointer<UInt8>? =
      SharedLibrary.bind("heif_image_get_plane")
}
