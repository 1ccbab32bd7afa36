/// The functions and constants of GLib's D-Bus client that we use.
enum Gio {
  typealias SignalHandler =
    @convention(c) (Handle, Text?, Text, Text, Text, _ arguments: Handle, _ data: Handle) -> Void

  static let sessionBus: Int32 = 2
  static let defaultTimeout: Int32 = -1

  static let bus: @convention(c) (Int32, Handle?, ErrorSlot?) -> Handle? = bind("g_bus_get_sync")
  static let uniqueName: @convention(c) (Handle) -> Text = bind("g_dbus_connection_get_unique_name")
  static let subscribe:
    @convention(c) (Handle, Text, Text, Text, Text, Text?, Int32, SignalHandler, Handle, Handle?) -> UInt32 =
      bind("g_dbus_connection_signal_subscribe")
  static let call:
    @convention(c) (
      Handle, Text, Text, Text, Text, Handle?, Handle?, Int32, Int32, Handle?, UnsafeMutablePointer<Handle?>,
      Handle?, ErrorSlot
    ) -> Handle? = bind("g_dbus_connection_call_with_unix_fd_list_sync")
  static let descriptor: @convention(c) (Handle, Int32, ErrorSlot?) -> Int32 = bind("g_unix_fd_list_get")

  static let parse: @convention(c) (Handle?, Text, Text?, Handle?, ErrorSlot) -> Handle? = bind(
    "g_variant_parse")
  static let child: @convention(c) (Handle, Int) -> Handle = bind("g_variant_get_child_value")
  static let boolean: @convention(c) (Handle) -> Int32 = bind("g_variant_get_boolean")
  static let uint32: @convention(c) (Handle) -> UInt32 = bind("g_variant_get_uint32")
}
