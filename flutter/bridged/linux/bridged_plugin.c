// The glue between Flutter's GTK embedder and the client. Everything here runs on the main thread.
#include "bridged/bridged_plugin.h"

#include <bridged_client.h>
#include <errno.h>
#include <glib-unix.h>

#include "plugin_calls.h"
#include "preview_texture.h"

#define PLUGIN_CHANNEL "bridged/plugin"
// The engine does not publish this signal, so it is used only where it exists.
#define HOT_RESTART_SIGNAL "on-pre-engine-restart"

typedef struct {
  GObject parent;
  FlBinaryMessenger *messenger;
  FlTextureRegistrar *textures;
  // Registered once and for good: unregistering would not wait for the raster thread.
  FlTexture *texture;
  BridgedClient *client;
  guint watch;
} BridgedPlugin;

typedef struct {
  GObjectClass parent;
} BridgedPluginClass;

G_DEFINE_TYPE(BridgedPlugin, bridged_plugin, G_TYPE_OBJECT)

static void finalize(GObject *object) {
  BridgedPlugin *plugin = (BridgedPlugin *)object;
  if (plugin->client) {
    g_source_remove(plugin->watch);
    bridged_client_free(plugin->client);
  }
  g_clear_object(&plugin->texture);
  g_clear_object(&plugin->textures);
  g_clear_object(&plugin->messenger);
  G_OBJECT_CLASS(bridged_plugin_parent_class)->finalize(object);
}

static void bridged_plugin_class_init(BridgedPluginClass *type) { G_OBJECT_CLASS(type)->finalize = finalize; }

static void bridged_plugin_init(BridgedPlugin *plugin G_GNUC_UNUSED) {}

static void reply_to_dart(void *context, void *call, const uint8_t *payload, size_t size) {
  BridgedPlugin *plugin = context;
  g_autoptr(GBytes) bytes = g_bytes_new(payload, size);
  fl_binary_messenger_send_response(plugin->messenger, call, bytes, NULL);
  g_object_unref(call);
}

static void send_to_dart(void *context, const uint8_t *payload, size_t size) {
  BridgedPlugin *plugin = context;
  g_autoptr(GBytes) bytes = g_bytes_new(payload, size);
  fl_binary_messenger_send_on_channel(plugin->messenger, BRIDGED_SCAN_CHANNEL, bytes, NULL, NULL, NULL);
}

static void mark_frame(void *context) {
  BridgedPlugin *plugin = context;
  if (fl_texture_get_id(plugin->texture) == 0) return;
  fl_texture_registrar_mark_texture_frame_available(plugin->textures, plugin->texture);
}

static int64_t texture_id(void *context) {
  BridgedPlugin *plugin = context;
  if (fl_texture_get_id(plugin->texture) == 0 &&
      !fl_texture_registrar_register_texture(plugin->textures, plugin->texture)) {
    return -1;
  }
  return fl_texture_get_id(plugin->texture);
}

static gboolean on_ready(gint fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED, gpointer context) {
  // A callback may drop the engine's last reference, and the plugin's with it.
  BridgedPlugin *plugin = g_object_ref(context);
  bridged_client_dispatch(plugin->client);
  g_object_unref(plugin);
  return G_SOURCE_CONTINUE;
}

static void on_scan_call(FlBinaryMessenger *messenger G_GNUC_UNUSED, const gchar *channel G_GNUC_UNUSED,
                         GBytes *message, FlBinaryMessengerResponseHandle *call, gpointer context) {
  BridgedPlugin *plugin = context;
  gsize size = 0;
  const uint8_t *payload = message ? g_bytes_get_data(message, &size) : NULL;
  bridged_client_call(plugin->client, payload, size, g_object_ref(call));
}

static void on_plugin_call(FlMethodChannel *channel G_GNUC_UNUSED, FlMethodCall *call, gpointer context) {
  bridged_answer_plugin_call(((BridgedPlugin *)context)->client, call);
}

static void open_plugin_channel(BridgedPlugin *plugin) {
  FlMethodCodec *codec = (FlMethodCodec *)fl_standard_method_codec_new();
  FlMethodChannel *channel = fl_method_channel_new(plugin->messenger, PLUGIN_CHANNEL, codec);
  fl_method_channel_set_method_call_handler(channel, on_plugin_call, g_object_ref(plugin), g_object_unref);
  // The messenger keeps the channel.
  g_object_unref(channel);
  g_object_unref(codec);
}

static void on_app_gone(BridgedPlugin *plugin) { bridged_client_reset(plugin->client); }

// Dart gets no chance to stop the camera when its window closes or a hot restart replaces it.
static void watch_app(BridgedPlugin *plugin, FlView *view) {
  g_signal_connect_object(view, "destroy", G_CALLBACK(on_app_gone), plugin, G_CONNECT_SWAPPED);
  FlEngine *engine = fl_view_get_engine(view);
  if (g_signal_lookup(HOT_RESTART_SIGNAL, G_OBJECT_TYPE(engine))) {
    g_signal_connect_object(engine, HOT_RESTART_SIGNAL, G_CALLBACK(on_app_gone), plugin, G_CONNECT_SWAPPED);
  }
}

void bridged_plugin_register_with_registrar(FlPluginRegistrar *registrar) {
  BridgedPlugin *plugin = g_object_new(bridged_plugin_get_type(), NULL);
  plugin->messenger = g_object_ref(fl_plugin_registrar_get_messenger(registrar));
  plugin->textures = g_object_ref(fl_plugin_registrar_get_texture_registrar(registrar));
  BridgedPreview *preview = bridged_preview_new();
  plugin->texture = bridged_texture_new(preview);
  BridgedEmbedder embedder = {.context = plugin,
                              .reply = reply_to_dart,
                              .event = send_to_dart,
                              .frame = mark_frame,
                              .texture_id = texture_id};
  plugin->client = bridged_client_new(embedder, preview);
  if (!plugin->client) {
    g_warning("bridged: cannot set up the client: %s", g_strerror(errno));
    g_object_unref(plugin);
    return;
  }
  plugin->watch = g_unix_fd_add(bridged_client_descriptor(plugin->client), G_IO_IN, on_ready, plugin);
  FlView *view = fl_plugin_registrar_get_view(registrar);
  if (view) watch_app(plugin, view);
  open_plugin_channel(plugin);
  fl_binary_messenger_set_message_handler_on_channel(plugin->messenger, BRIDGED_SCAN_CHANNEL, on_scan_call,
                                                     plugin, g_object_unref);
}
