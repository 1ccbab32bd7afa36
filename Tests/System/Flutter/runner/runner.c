// A Flutter window with the plugin. Lines of input go to Dart, and Dart's reports come out as lines.
#define _GNU_SOURCE
#include <bridged/bridged_plugin.h>
#include <dlfcn.h>
#include <stdio.h>

static GtkWidget *window;
static FlView *view;
static FlBinaryMessenger *messenger;

// Takes the place of GDK's, since nobody can hear Xvfb's bell.
void gdk_display_beep(GdkDisplay *display G_GNUC_UNUSED) { puts("{\"bell\": true}"); }

// Each of these makes the engine draw the window again.
gboolean fl_texture_registrar_mark_texture_frame_available(FlTextureRegistrar *registrar,
                                                           FlTexture *texture) {
  gboolean (*mark)(FlTextureRegistrar *, FlTexture *) = dlsym(RTLD_NEXT, __func__);
  puts("{\"redraw\": true}");
  return mark(registrar, texture);
}

// What ATK's bridge would pass on to a screen reader.
static gboolean on_announcement(GSignalInvocationHint *hint G_GNUC_UNUSED, guint count G_GNUC_UNUSED,
                                const GValue *arguments, gpointer unused G_GNUC_UNUSED) {
  g_autoptr(FlValue) line = fl_value_new_map();
  fl_value_set_string_take(line, "announced", fl_value_new_string(g_value_get_string(&arguments[1])));
  g_autoptr(FlJsonMessageCodec) codec = fl_json_message_codec_new();
  g_autofree gchar *json = fl_json_message_codec_encode(codec, line, NULL);
  puts(json);
  return TRUE;
}

static void on_report(FlBinaryMessenger *sender, const gchar *channel G_GNUC_UNUSED, GBytes *message,
                      FlBinaryMessengerResponseHandle *call, gpointer unused G_GNUC_UNUSED) {
  printf("%.*s\n", (int)g_bytes_get_size(message), (const char *)g_bytes_get_data(message, NULL));
  fl_binary_messenger_send_response(sender, call, NULL, NULL);
}

static gboolean on_input(GIOChannel *input, GIOCondition condition G_GNUC_UNUSED,
                         gpointer unused G_GNUC_UNUSED) {
  g_autofree gchar *line = NULL;
  gsize size;
  int width, height;
  if (g_io_channel_read_line(input, &line, &size, NULL, NULL) != G_IO_STATUS_NORMAL) {
    gtk_main_quit();
    return G_SOURCE_REMOVE;
  }
  if (g_str_equal(line, "close\n")) {
    gtk_window_close(GTK_WINDOW(window));
  } else if (g_str_equal(line, "destroy\n")) {
    gtk_widget_destroy(window);
  } else if (sscanf(line, "resize %d %d", &width, &height) == 2) {
    gtk_window_resize(GTK_WINDOW(window), width, height);
  } else if (g_str_equal(line, "restart\n")) {
    // A release engine cannot restart. This signal is all that the native side sees of a debug one's.
    g_signal_emit_by_name(fl_view_get_engine(view), "on-pre-engine-restart");
  } else {
    g_autoptr(GBytes) order = g_bytes_new(line, size);
    fl_binary_messenger_send_on_channel(messenger, "test", order, NULL, NULL, NULL);
  }
  return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  gtk_init(&argc, &argv);
  window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_default_size(GTK_WINDOW(window), 640, 480);
  view = fl_view_new(fl_dart_project_new());
  gtk_container_add(GTK_CONTAINER(window), GTK_WIDGET(view));
  gtk_widget_show_all(window);
  gtk_widget_grab_focus(GTK_WIDGET(view));
  g_signal_add_emission_hook(g_signal_lookup("notification", ATK_TYPE_OBJECT), 0, on_announcement, NULL,
                             NULL);

  FlPluginRegistrar *registrar =
      fl_plugin_registry_get_registrar_for_plugin((FlPluginRegistry *)view, "BridgedPlugin");
  bridged_plugin_register_with_registrar(registrar);
  messenger = fl_plugin_registrar_get_messenger(registrar);
  fl_binary_messenger_set_message_handler_on_channel(messenger, "test", on_report, NULL, NULL);
  g_object_unref(registrar);

  g_io_add_watch(g_io_channel_unix_new(0), G_IO_IN | G_IO_HUP, on_input, NULL);
  gtk_main();
  return 0;
}
