// Declares the part of libflutter_linux_gtk.so's ABI that the plugin and the runner call. The engine that
// the tests fetch comes without headers.
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct _FlBinaryMessenger FlBinaryMessenger;
typedef struct _FlBinaryMessengerResponseHandle FlBinaryMessengerResponseHandle;
typedef struct _FlDartProject FlDartProject;
typedef struct _FlEngine FlEngine;
typedef struct _FlMethodCall FlMethodCall;
typedef struct _FlMethodChannel FlMethodChannel;
typedef struct _FlMethodCodec FlMethodCodec;
typedef struct _FlPluginRegistrar FlPluginRegistrar;
typedef struct _FlPluginRegistry FlPluginRegistry;
typedef struct _FlStandardMethodCodec FlStandardMethodCodec;
typedef struct _FlTexture FlTexture;
typedef struct _FlTextureRegistrar FlTextureRegistrar;
typedef struct _FlValue FlValue;
typedef struct _FlView FlView;

typedef struct {
  GObject parent;
} FlPixelBufferTexture;

typedef struct {
  GObjectClass parent;
  gboolean (*copy_pixels)(FlPixelBufferTexture *, const uint8_t **, uint32_t *, uint32_t *, GError **);
} FlPixelBufferTextureClass;

GType fl_pixel_buffer_texture_get_type(void);

FlDartProject *fl_dart_project_new(void);
FlView *fl_view_new(FlDartProject *);
FlEngine *fl_view_get_engine(FlView *);

FlPluginRegistrar *fl_plugin_registry_get_registrar_for_plugin(FlPluginRegistry *, const gchar *);
FlBinaryMessenger *fl_plugin_registrar_get_messenger(FlPluginRegistrar *);
FlTextureRegistrar *fl_plugin_registrar_get_texture_registrar(FlPluginRegistrar *);
FlView *fl_plugin_registrar_get_view(FlPluginRegistrar *);

gboolean fl_texture_registrar_register_texture(FlTextureRegistrar *, FlTexture *);
gboolean fl_texture_registrar_mark_texture_frame_available(FlTextureRegistrar *, FlTexture *);
int64_t fl_texture_get_id(FlTexture *);

typedef void (*FlBinaryMessengerMessageHandler)(FlBinaryMessenger *, const gchar *, GBytes *,
                                                FlBinaryMessengerResponseHandle *, gpointer);
void fl_binary_messenger_set_message_handler_on_channel(FlBinaryMessenger *, const gchar *,
                                                        FlBinaryMessengerMessageHandler, gpointer,
                                                        GDestroyNotify);
gboolean fl_binary_messenger_send_response(FlBinaryMessenger *, FlBinaryMessengerResponseHandle *, GBytes *,
                                           GError **);
void fl_binary_messenger_send_on_channel(FlBinaryMessenger *, const gchar *, GBytes *, GCancellable *,
                                         GAsyncReadyCallback, gpointer);

typedef enum { FL_VALUE_TYPE_NULL, FL_VALUE_TYPE_BOOL, FL_VALUE_TYPE_INT } FlValueType;
FlValueType fl_value_get_type(FlValue *);
bool fl_value_get_bool(FlValue *);
int64_t fl_value_get_int(FlValue *);
FlValue *fl_value_new_int(int64_t);
FlValue *fl_value_new_map(void);
FlValue *fl_value_new_uint8_list_from_bytes(GBytes *);
void fl_value_set_string_take(FlValue *, const gchar *, FlValue *);
void fl_value_unref(FlValue *);

FlStandardMethodCodec *fl_standard_method_codec_new(void);
FlMethodChannel *fl_method_channel_new(FlBinaryMessenger *, const gchar *, FlMethodCodec *);
void fl_method_channel_set_method_call_handler(FlMethodChannel *,
                                               void (*)(FlMethodChannel *, FlMethodCall *, gpointer),
                                               gpointer, GDestroyNotify);
const gchar *fl_method_call_get_name(FlMethodCall *);
FlValue *fl_method_call_get_args(FlMethodCall *);
gboolean fl_method_call_respond_success(FlMethodCall *, FlValue *, GError **);
gboolean fl_method_call_respond_error(FlMethodCall *, const gchar *, const gchar *, FlValue *, GError **);
gboolean fl_method_call_respond_not_implemented(FlMethodCall *, GError **);
