// The glue between Flutter's GTK embedder and the client. Everything here runs on the main thread.
#include "bridged/bridged_plugin.h"

#include <bridged_client.h>
#include <errno.h>
#include <glib-unix.h>

#include "key_gate.h"
#include "plugin_calls.h"
#include "preview_texture.h"
#include "quiet_exit.h"
#include "settings.h"

#define PLUGIN_CHANNEL "bridged/plugin"
// The engine does not publish this signal, so it is used only where it exists.
#define HOT_RESTART_SIGNAL "on-pre-engine-restart"

// As many as `added_channels` has bits for.
enum { MAX_CHANNELS = 32 };

// Serves one pair of channels, with a connection and a texture of its own.
typedef struct {
  GObject parent;
  FlPluginRegistrar *registrar;
  gchar *scan_channel;
  FlBinaryMessenger *messenger;
  FlTextureRegistrar *textures;
  // Registered once and for good: unregistering would not wait for the raster thread.
  FlTexture *texture;
  BridgedClient *client;
  guint watch;
  BridgedShape window_shape;  // BRIDGED_SHAPE_CAMERA if the window is never followed
  guint32 added_channels;     // a bit for each number
  gboolean ignores_window;    // the app has said that it swaps no sides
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
  g_clear_object(&plugin->registrar);
  g_free(plugin->scan_channel);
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
  fl_binary_messenger_send_on_channel(plugin->messenger, plugin->scan_channel, bytes, NULL, NULL, NULL);
}

static void mark_frame(void *context) {
  BridgedPlugin *plugin = context;
  bridged_texture_mark_frame(plugin->texture, plugin->textures);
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

static void update_shape(BridgedPlugin *plugin) {
  bridged_client_set_shape(plugin->client,
                           plugin->ignores_window ? BRIDGED_SHAPE_CAMERA : plugin->window_shape);
}

// As Flutter's MediaQuery has it, a square window is portrait.
static void on_view_resized(BridgedPlugin *plugin, const GtkAllocation *size) {
  plugin->window_shape = size->width > size->height ? BRIDGED_SHAPE_LANDSCAPE : BRIDGED_SHAPE_PORTRAIT;
  update_shape(plugin);
}

static void follow_window(BridgedPlugin *plugin, FlView *view) {
  Following following = bridged_setting_following();
  if (following == FOLLOW_NO_START) return;
  if (following == FOLLOW_EVERY_START) bridged_client_follow_every_start(plugin->client);
  g_signal_connect_object(view, "size-allocate", G_CALLBACK(on_view_resized), plugin, G_CONNECT_SWAPPED);
  GtkAllocation size;
  gtk_widget_get_allocation(GTK_WIDGET(view), &size);
  on_view_resized(plugin, &size);
}

static gboolean serve_channels(FlPluginRegistrar *registrar, int number);

static void add_channel(BridgedPlugin *plugin, FlMethodCall *call) {
  FlValue *argument = fl_method_call_get_args(call);
  int64_t number = fl_value_get_type(argument) == FL_VALUE_TYPE_INT ? fl_value_get_int(argument) : 0;
  if (number < 1 || number >= MAX_CHANNELS) {
    bridged_refuse_plugin_call(call, "a number from 1 to 31");
  } else if (plugin->added_channels & 1u << number || serve_channels(plugin->registrar, (int)number)) {
    plugin->added_channels |= 1u << number;
    fl_method_call_respond_success(call, NULL, NULL);
  } else {
    fl_method_call_respond_error(call, "limit_exceeded", "The app has no file descriptors left.", NULL, NULL);
  }
}

static void on_plugin_call(FlMethodChannel *channel G_GNUC_UNUSED, FlMethodCall *call, gpointer context) {
  BridgedPlugin *plugin = context;
  const gchar *method = fl_method_call_get_name(call);
  if (g_str_equal(method, "addChannel") && g_str_equal(plugin->scan_channel, BRIDGED_SCAN_CHANNEL)) {
    add_channel(plugin, call);
  } else if (g_str_equal(method, "ignoreWindow")) {
    plugin->ignores_window = TRUE;
    update_shape(plugin);
    fl_method_call_respond_success(call, NULL, NULL);
  } else {
    bridged_answer_plugin_call(plugin->client, call);
  }
}

static gchar *channel_name(const char *base, int number) {
  return number == 0 ? g_strdup(base) : g_strdup_printf("%s/%d", base, number);
}

static void open_plugin_channel(BridgedPlugin *plugin, int number) {
  g_autofree gchar *name = channel_name(PLUGIN_CHANNEL, number);
  // The messenger keeps the channel.
  g_autoptr(FlStandardMethodCodec) codec = fl_standard_method_codec_new();
  g_autoptr(FlMethodChannel) channel = fl_method_channel_new(plugin->messenger, name, FL_METHOD_CODEC(codec));
  fl_method_channel_set_method_call_handler(channel, on_plugin_call, g_object_ref(plugin), g_object_unref);
}

static void on_app_gone(BridgedPlugin *plugin) {
  bridged_client_reset(plugin->client);
  plugin->ignores_window = FALSE;
  update_shape(plugin);
}

static void on_hot_restart(FlView *view, GCallback callback, gpointer object) {
  FlEngine *engine = fl_view_get_engine(view);
  if (g_signal_lookup(HOT_RESTART_SIGNAL, G_OBJECT_TYPE(engine))) {
    g_signal_connect_object(engine, HOT_RESTART_SIGNAL, callback, object, G_CONNECT_SWAPPED);
  }
}

// Dart gets no chance to stop the camera when its window closes or a hot restart replaces it.
static void watch_app(BridgedPlugin *plugin, FlView *view) {
  g_signal_connect_object(view, "destroy", G_CALLBACK(on_app_gone), plugin, G_CONNECT_SWAPPED);
  on_hot_restart(view, G_CALLBACK(on_app_gone), plugin);
}

static gboolean serve_channels(FlPluginRegistrar *registrar, int number) {
  BridgedPlugin *plugin = g_object_new(bridged_plugin_get_type(), NULL);
  plugin->registrar = g_object_ref(registrar);
  plugin->scan_channel = channel_name(BRIDGED_SCAN_CHANNEL, number);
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
    return FALSE;
  }
  plugin->watch = g_unix_fd_add(bridged_client_descriptor(plugin->client), G_IO_IN, on_ready, plugin);
  bridged_client_set_rotation(plugin->client, bridged_setting_rotation());
  FlView *view = fl_plugin_registrar_get_view(registrar);
  if (view) watch_app(plugin, view);
  // Code that was written for phones knows only the first channel.
  if (view && number == 0) follow_window(plugin, view);
  open_plugin_channel(plugin, number);
  fl_binary_messenger_set_message_handler_on_channel(plugin->messenger, plugin->scan_channel, on_scan_call,
                                                     plugin, g_object_unref);
  return TRUE;
}

void bridged_plugin_register_with_registrar(FlPluginRegistrar *registrar) {
  bridged_exit_quietly();
  serve_channels(registrar, 0);
  FlView *view = fl_plugin_registrar_get_view(registrar);
  if (!view) return;
  bridged_add_key_gate(view, fl_plugin_registrar_get_messenger(registrar));
  on_hot_restart(view, G_CALLBACK(bridged_open_key_gate), view);
}
