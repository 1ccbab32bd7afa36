// Declares the part of libflutter_linux_gtk.so's ABI that the plugin and the runner call. The engine that
// the tests fetch comes without headers.
#pragma once

#include <gtk/gtk.h>
#include <stdint.h>

typedef struct _FlBinaryMessenger FlBinaryMessenger;
typedef struct _FlBinaryMessengerResponseHandle FlBinaryMessengerResponseHandle;
typedef struct _FlDartProject FlDartProject;
typedef struct _FlEngine FlEngine;
typedef struct _FlPluginRegistrar FlPluginRegistrar;
typedef struct _FlPluginRegistry FlPluginRegistry;
typedef struct _FlTexture FlTexture;
typedef struct _FlTextureRegistrar FlTextureRegistrar;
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
