#include "key_gate.h"

#include <xkbcommon/xkbcommon.h>

#include "plugin_calls.h"

#define GATE_KEY "bridged-key-gate"

// Plain, with Shift, with AltGr, and with both.
enum { LEVELS = 4 };

typedef struct {
  GtkWidget *view;
  FlMethodChannel *channel;
  struct xkb_keymap *layout;  // the scanner's; NULL while the gate is open
  GQueue held;                // of GdkEvent, oldest first
} KeyGate;

// The character that a keysym types, or else its name.
static FlValue *describe_symbol(guint keysym) {
  gunichar character = gdk_keyval_to_unicode(keysym);
  if (character == 0 || g_unichar_iscntrl(character)) {
    const gchar *name = gdk_keyval_name(keysym);
    return fl_value_new_string(name ? name : "NoSymbol");
  }
  gchar utf8[6];
  return fl_value_new_string_sized(utf8, g_unichar_to_utf8(character, utf8));
}

static FlValue *describe_levels(struct xkb_keymap *layout, xkb_keycode_t code) {
  FlValue *levels = fl_value_new_list();
  for (xkb_level_index_t level = 0; layout && level < LEVELS; level++) {
    const xkb_keysym_t *keysyms;
    if (xkb_keymap_key_get_syms_by_level(layout, code, 0, level, &keysyms) == 0) break;
    fl_value_append_take(levels, describe_symbol(keysyms[0]));
  }
  return levels;
}

static gboolean on_key(GtkWidget *view G_GNUC_UNUSED, GdkEventKey *event, KeyGate *gate) {
  // An open gate still holds keys behind those that wait, so that none overtakes.
  if (event->send_event || (!gate->layout && g_queue_is_empty(&gate->held))) return GDK_EVENT_PROPAGATE;
  g_queue_push_tail(&gate->held, gdk_event_copy((GdkEvent *)event));
  g_autoptr(FlValue) key = fl_value_new_map();
  fl_value_set_string_take(key, "code", fl_value_new_int(event->hardware_keycode));
  fl_value_set_string_take(key, "down", fl_value_new_bool(event->type == GDK_KEY_PRESS));
  fl_value_set_string_take(key, "timeMs", fl_value_new_int(event->time));
  fl_value_set_string_take(key, "capsLock", fl_value_new_bool(event->state & GDK_LOCK_MASK));
  fl_value_set_string_take(key, "symbol", describe_symbol(event->keyval));
  fl_value_set_string_take(key, "levels", describe_levels(gate->layout, event->hardware_keycode));
  fl_method_channel_invoke_method(gate->channel, "onKey", key, NULL, NULL, NULL);
  return GDK_EVENT_STOP;
}

static void settle_oldest(KeyGate *gate, gboolean passes) {
  GdkEvent *event = g_queue_pop_head(&gate->held);
  if (!event) return;
  // The mark also stays on the copies that the engine and input methods put back into GTK's queue.
  event->key.send_event = TRUE;
  if (passes) gtk_widget_event(gate->view, event);
  gdk_event_free(event);
}

static struct xkb_keymap *load_layout(const char *name) {
  struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
  if (!context) return NULL;
  xkb_context_set_log_level(context, XKB_LOG_LEVEL_CRITICAL);
  struct xkb_rule_names names = {.layout = name};
  struct xkb_keymap *layout = xkb_keymap_new_from_names(context, &names, XKB_KEYMAP_COMPILE_NO_FLAGS);
  xkb_context_unref(context);
  return layout;
}

static void hold_keys(KeyGate *gate, FlMethodCall *call) {
  FlValue *name = fl_method_call_get_args(call);
  g_clear_pointer(&gate->layout, xkb_keymap_unref);
  if (fl_value_get_type(name) == FL_VALUE_TYPE_STRING) gate->layout = load_layout(fl_value_get_string(name));
  if (gate->layout || fl_value_get_type(name) == FL_VALUE_TYPE_NULL) {
    fl_method_call_respond_success(call, NULL, NULL);
  } else {
    bridged_refuse_plugin_call(call, "the name of an installed XKB layout, such as us or de");
  }
}

static gboolean answer(gpointer call) {
  fl_method_call_respond_success(call, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static void on_call(FlMethodChannel *channel G_GNUC_UNUSED, FlMethodCall *call, gpointer context) {
  KeyGate *gate = context;
  const gchar *method = fl_method_call_get_name(call);
  if (g_str_equal(method, "holdKeys")) {
    hold_keys(gate, call);
  } else if (g_str_equal(method, "passKey") || g_str_equal(method, "dropKey")) {
    settle_oldest(gate, g_str_equal(method, "passKey"));
    answer(call);
  } else if (g_str_equal(method, "catchUp")) {
    // GTK handles every event that has arrived before it runs an idle function.
    gdk_display_sync(gtk_widget_get_display(gate->view));
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, answer, g_object_ref(call), g_object_unref);
  } else {
    fl_method_call_respond_not_implemented(call, NULL);
  }
}

static void free_gate(gpointer context) {
  KeyGate *gate = context;
  fl_method_channel_set_method_call_handler(gate->channel, NULL, NULL, NULL);
  g_object_unref(gate->channel);
  g_queue_clear_full(&gate->held, (GDestroyNotify)gdk_event_free);
  xkb_keymap_unref(gate->layout);
  g_free(gate);
}

void bridged_add_key_gate(FlView *view, FlBinaryMessenger *messenger) {
  KeyGate *gate = g_new0(KeyGate, 1);
  gate->view = GTK_WIDGET(view);
  g_autoptr(FlStandardMethodCodec) codec = fl_standard_method_codec_new();
  gate->channel = fl_method_channel_new(messenger, "bridged/keys", FL_METHOD_CODEC(codec));
  fl_method_channel_set_method_call_handler(gate->channel, on_call, gate, NULL);
  g_signal_connect(view, "key-press-event", G_CALLBACK(on_key), gate);
  g_signal_connect(view, "key-release-event", G_CALLBACK(on_key), gate);
  g_object_set_data_full(G_OBJECT(view), GATE_KEY, gate, free_gate);
}

void bridged_open_key_gate(FlView *view) {
  KeyGate *gate = g_object_get_data(G_OBJECT(view), GATE_KEY);
  g_clear_pointer(&gate->layout, xkb_keymap_unref);
  while (!g_queue_is_empty(&gate->held)) settle_oldest(gate, FALSE);
}
