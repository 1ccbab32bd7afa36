import CGStreamer
import Posix

/// Any object of GLib or GStreamer.
typealias Handle = UnsafeMutableRawPointer
typealias Text = UnsafePointer<CChar>
typealias ErrorSlot = UnsafeMutablePointer<UnsafeMutablePointer<CGError>?>

/// Finds a function when it is first used. All that we name are in GStreamer 1.14 and its GLib.
func bind<Function>(_ name: String) -> Function { SharedLibrary.bind(name) }

/// A `GError` that has been copied and freed.
struct GLibError: Error {
  let domain: String
  let code: Int32
  let message: String

  /// Runs a call that may fill in a `GError`.
  static func check<Result>(_ call: (ErrorSlot) -> Result) throws(GLibError) -> Result {
    var error: UnsafeMutablePointer<CGError>?
    let result = call(&error)
    guard let error else { return result }
    defer { GLib.errorFree(error) }
    throw GLibError(
      domain: String(cString: GLib.quarkToString(error.pointee.domain)), code: error.pointee.code,
      message: String(cString: error.pointee.message))
  }
}

extension String {
  /// Copies a string that GLib has allocated, and frees it.
  init?(taking text: UnsafeMutablePointer<CChar>?) {
    guard let text else { return nil }
    self.init(cString: text)
    GLib.free(text)
  }
}

/// The functions of GLib and GObject that we use.
enum GLib {
  typealias Value = UnsafeMutablePointer<CGValue>

  static let allocate: @convention(c) (Int) -> Handle = bind("g_malloc")
  static let free: @convention(c) (Handle?) -> Void = bind("g_free")
  static let errorFree: @convention(c) (Handle) -> Void = bind("g_error_free")
  static let listFree: @convention(c) (Handle?) -> Void = bind("g_list_free")
  static let quarkToString: @convention(c) (UInt32) -> Text = bind("g_quark_to_string")
  static let unescape: @convention(c) (Text, Text?) -> UnsafeMutablePointer<CChar>? =
    bind("g_uri_unescape_string")
  static let iterateMainContext: @convention(c) (Handle?, Int32) -> Int32 = bind("g_main_context_iteration")

  static let unref: @convention(c) (Handle) -> Void = bind("g_object_unref")
  static let findProperty: @convention(c) (Handle, Text) -> UnsafePointer<CGParamSpec>? =
    bind("g_object_class_find_property")
  static let setProperty: @convention(c) (Handle, Text, Value) -> Void = bind("g_object_set_property")
  static let getProperty: @convention(c) (Handle, Text, Value) -> Void = bind("g_object_get_property")
  static let valueInit: @convention(c) (Value, Int) -> Value = bind("g_value_init")
  static let valueSetString: @convention(c) (Value, Text) -> Void = bind("g_value_set_string")
  static let valueUnset: @convention(c) (Value) -> Void = bind("g_value_unset")
}
