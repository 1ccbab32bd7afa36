import CGStreamer

/// The functions and constants of GStreamer that we use.
enum Gst {
  typealias Number = UnsafeMutablePointer<Int32>
  typealias Probe = @convention(c) (_ pad: Handle, _ info: Handle, _ data: Handle?) -> Int32
  typealias StreamFilter =
    @convention(c) (_ bin: Handle, _ pad: Handle, _ caps: Handle, _ data: Handle?) -> Int32

  enum State: Int32 {
    case null = 1
    case ready, paused, playing
  }
  enum StateChange: Int32 { case failure, success, async, noPreroll }

  static let mapRead: Int32 = 1
  static let bufferIsCorrupted: UInt32 = 1 << 8
  static let bufferIsDelta: UInt32 = 1 << 13
  static let noTime: UInt64 = .max
  static let endMessage: UInt32 = 1 << 0
  static let errorMessage: UInt32 = 1 << 1
  static let elementMessage: UInt32 = 1 << 15
  static let buffers: Int32 = 1 << 4
  static let downstreamQueries: Int32 = 1 << 9
  static let probeDrops: Int32 = 0
  static let probeLetsPass: Int32 = 1
  static let probeHasAnswered: Int32 = 4
  static let parseErrorsAreFatal: Int32 = 1
  static let timeFormat: Int32 = 3
  static let seekFlushes: Int32 = 1
  /// Decoders, demuxers and parsers.
  static let decodingFactories: UInt64 = 1 << 0 | 1 << 5 | 1 << 6
  /// The lowest rank that `decodebin` chooses.
  static let marginalRank: Int32 = 64

  static let initialize: @convention(c) (Handle?, Handle?, ErrorSlot) -> Int32 = bind("gst_init_check")
  static let loadPlugin: @convention(c) (Text, ErrorSlot?) -> Handle? = bind("gst_plugin_load_file")
  static let loadPluginNamed: @convention(c) (Text) -> Handle? = bind("gst_plugin_load_by_name")
  static let loadFeature: @convention(c) (Handle) -> Handle? = bind("gst_plugin_feature_load")
  static let factories: @convention(c) (UInt64, Int32) -> UnsafeMutablePointer<CGList>? =
    bind("gst_element_factory_list_get_elements")
  static let metadata: @convention(c) (Handle, Text) -> Text? = bind("gst_element_factory_get_metadata")
  static let findFactory: @convention(c) (Text) -> Handle? = bind("gst_element_factory_find")
  static let parse: @convention(c) (Text, Handle?, Int32, ErrorSlot) -> Handle? = bind(
    "gst_parse_launch_full")
  static let elementNamed: @convention(c) (Handle, Text) -> Handle? = bind("gst_bin_get_by_name")
  static let connectFilter: @convention(c) (Handle, Text, StreamFilter, Handle?, Handle?, Int32) -> UInt =
    bind("g_signal_connect_data")
  static let setState: @convention(c) (Handle, Int32) -> Int32 = bind("gst_element_set_state")
  static let seek: @convention(c) (Handle, Int32, Int32, Int64) -> Int32 = bind("gst_element_seek_simple")
  static let setFromText: @convention(c) (Handle, Text, Text) -> Void = bind("gst_util_set_object_arg")
  static let serialize: @convention(c) (GLib.Value) -> UnsafeMutablePointer<CChar>? = bind(
    "gst_value_serialize")
  static let fraction: @convention(c) (Double, Number, Number) -> Void = bind("gst_util_double_to_fraction")
  /// For messages, samples, buffers and caps.
  static let retain: @convention(c) (Handle) -> Handle = bind("gst_mini_object_ref")
  static let copy: @convention(c) (Handle) -> Handle = bind("gst_mini_object_copy")
  static let release: @convention(c) (Handle) -> Void = bind("gst_mini_object_unref")

  static let bus: @convention(c) (Handle) -> Handle = bind("gst_element_get_bus")
  static let popMessage: @convention(c) (Handle, UInt32) -> Handle? = bind("gst_bus_pop_filtered")
  static let awaitMessage: @convention(c) (Handle, UInt64, UInt32) -> Handle? = bind(
    "gst_bus_timed_pop_filtered")
  static let messageStructure: @convention(c) (Handle) -> Handle? = bind("gst_message_get_structure")
  static let parseError: @convention(c) (Handle, ErrorSlot, Handle?) -> Void = bind("gst_message_parse_error")

  static let pad: @convention(c) (Handle, Text) -> Handle? = bind("gst_element_get_static_pad")
  static let addProbe: @convention(c) (Handle, Int32, Probe, Handle?, Handle?) -> UInt = bind(
    "gst_pad_add_probe")
  static let probedQuery: @convention(c) (Handle) -> Handle? = bind("gst_pad_probe_info_get_query")
  static let queryStructure: @convention(c) (Handle) -> Handle? = bind("gst_query_get_structure")
  static let acceptMeta: @convention(c) (Handle, Int, Handle?) -> Void = bind("gst_query_add_allocation_meta")
  static let videoMetaType: @convention(c) () -> Int = bind("gst_video_meta_api_get_type")
  static let probedBuffer: @convention(c) (Handle) -> Handle? = bind("gst_pad_probe_info_get_buffer")
  static let sendEvent: @convention(c) (Handle, Handle) -> Int32 = bind("gst_pad_send_event")
  static let keyFrameRequest: @convention(c) (UInt64, Int32, UInt32) -> Handle =
    bind("gst_video_event_new_upstream_force_key_unit")
  static let currentCaps: @convention(c) (Handle) -> Handle? = bind("gst_pad_get_current_caps")

  static let memoryCount: @convention(c) (Handle) -> UInt32 = bind("gst_buffer_n_memory")
  static let memory: @convention(c) (Handle, UInt32) -> Handle = bind("gst_buffer_peek_memory")
  static let memorySize: @convention(c) (Handle, Handle?, Handle?) -> Int = bind("gst_memory_get_sizes")
  static let videoFormat: @convention(c) (Text) -> Int32 = bind("gst_video_format_from_string")
  static let videoMeta: @convention(c) (Handle) -> Handle? = bind("gst_buffer_get_video_meta")
  static let addVideoMeta:
    @convention(c) (Handle, Int32, Int32, UInt32, UInt32, UInt32, UnsafePointer<Int>, UnsafePointer<Int32>) ->
      Handle? =
      bind("gst_buffer_add_video_meta_full")

  static let setSourceCallbacks:
    @convention(c) (Handle, UnsafePointer<CGstAppSrcCallbacks>, Handle?, Handle?) -> Void =
      bind("gst_app_src_set_callbacks")
  static let wrapBuffer: @convention(c) (Handle, Int) -> Handle = bind("gst_buffer_new_wrapped")
  static let pushBuffer: @convention(c) (Handle, Handle) -> Int32 = bind("gst_app_src_push_buffer")
  static let queuedBytes: @convention(c) (Handle) -> UInt64 = bind("gst_app_src_get_current_level_bytes")
  static let endStream: @convention(c) (Handle) -> Int32 = bind("gst_app_src_end_of_stream")

  static let pullSample: @convention(c) (Handle, UInt64) -> Handle? = bind("gst_app_sink_try_pull_sample")
  static let isAtEnd: @convention(c) (Handle) -> Int32 = bind("gst_app_sink_is_eos")
  static let sampleBuffer: @convention(c) (Handle) -> Handle? = bind("gst_sample_get_buffer")
  static let sampleCaps: @convention(c) (Handle) -> Handle? = bind("gst_sample_get_caps")
  static let bufferSize: @convention(c) (Handle) -> Int = bind("gst_buffer_get_size")
  static let extractBuffer: @convention(c) (Handle, Int, Handle?, Int) -> Int = bind("gst_buffer_extract")
  static let bufferHasFlags: @convention(c) (Handle, UInt32) -> Int32 = bind("gst_buffer_has_flags")
  static let mapBuffer: @convention(c) (Handle, UnsafeMutablePointer<CGstMapInfo>, Int32) -> Int32 =
    bind("gst_buffer_map")
  static let unmapBuffer: @convention(c) (Handle, UnsafeMutablePointer<CGstMapInfo>) -> Void =
    bind("gst_buffer_unmap")
  static let videoInfo: @convention(c) (UnsafeMutablePointer<CGstVideoInfo>, Handle) -> Int32 =
    bind("gst_video_info_from_caps")
  static let mapFrame:
    @convention(c) (UnsafeMutablePointer<CGstVideoFrame>, UnsafePointer<CGstVideoInfo>, Handle, Int32) ->
      Int32 =
      bind("gst_video_frame_map")
  static let unmapFrame: @convention(c) (UnsafeMutablePointer<CGstVideoFrame>) -> Void =
    bind("gst_video_frame_unmap")

  static let normalizeCaps: @convention(c) (Handle) -> Handle = bind("gst_caps_normalize")
  static let capsText: @convention(c) (Handle) -> UnsafeMutablePointer<CChar>? = bind("gst_caps_to_string")
  static let capsSize: @convention(c) (Handle) -> UInt32 = bind("gst_caps_get_size")
  static let capsStructure: @convention(c) (Handle, UInt32) -> Handle = bind("gst_caps_get_structure")
  static let copyStructure: @convention(c) (Handle) -> Handle = bind("gst_structure_copy")
  static let freeStructure: @convention(c) (Handle) -> Void = bind("gst_structure_free")
  static let structureName: @convention(c) (Handle) -> Text = bind("gst_structure_get_name")
  static let structureString: @convention(c) (Handle, Text) -> Text? = bind("gst_structure_get_string")
  static let structureInt: @convention(c) (Handle, Text, Number) -> Int32 = bind("gst_structure_get_int")
  static let structureFraction: @convention(c) (Handle, Text, Number, Number) -> Int32 =
    bind("gst_structure_get_fraction")
  static let fixateInt: @convention(c) (Handle, Text, Int32) -> Int32 =
    bind("gst_structure_fixate_field_nearest_int")

  static let provider: @convention(c) (Text) -> Handle? = bind("gst_device_provider_factory_get_by_name")
  static let startProvider: @convention(c) (Handle) -> Int32 = bind("gst_device_provider_start")
  static let devices: @convention(c) (Handle) -> UnsafeMutablePointer<CGList>? =
    bind("gst_device_provider_get_devices")
  static let deviceName: @convention(c) (Handle) -> UnsafeMutablePointer<CChar>? =
    bind("gst_device_get_display_name")
  static let deviceProperties: @convention(c) (Handle) -> Handle? = bind("gst_device_get_properties")
  static let deviceCaps: @convention(c) (Handle) -> Handle? = bind("gst_device_get_caps")
}
