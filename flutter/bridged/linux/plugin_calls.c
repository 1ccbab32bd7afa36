#include "plugin_calls.h"

#include "beep.h"

// The daemon's own limit on a camera's width and height.
enum { MAX_SIDE = 16384 };

static FlValueType argument_type(FlMethodCall *call) {
  return fl_value_get_type(fl_method_call_get_args(call));
}

void bridged_refuse_plugin_call(FlMethodCall *call, const char *wanted) {
  g_autofree gchar *message = g_strdup_printf("%s takes %s.", fl_method_call_get_name(call), wanted);
  fl_method_call_respond_error(call, "bad_arguments", message, NULL, NULL);
}

static void set_switch(BridgedClient *client, FlMethodCall *call, void (*set)(BridgedClient *, bool)) {
  if (argument_type(call) != FL_VALUE_TYPE_BOOL) {
    bridged_refuse_plugin_call(call, "true or false");
    return;
  }
  set(client, fl_value_get_bool(fl_method_call_get_args(call)));
  fl_method_call_respond_success(call, NULL, NULL);
}

// 0 unless `key` holds an int that can be a side of a picture.
static uint32_t side(FlValue *map, const char *key) {
  FlValue *value = fl_value_lookup_string(map, key);
  int64_t pixels = value && fl_value_get_type(value) == FL_VALUE_TYPE_INT ? fl_value_get_int(value) : 0;
  return pixels >= 1 && pixels <= MAX_SIDE ? (uint32_t)pixels : 0;
}

static void limit_preview(BridgedClient *client, FlMethodCall *call) {
  gboolean is_map = argument_type(call) == FL_VALUE_TYPE_MAP;
  uint32_t width = is_map ? side(fl_method_call_get_args(call), "maxWidth") : 0;
  uint32_t height = is_map ? side(fl_method_call_get_args(call), "maxHeight") : 0;
  if ((width == 0 || height == 0) && argument_type(call) != FL_VALUE_TYPE_NULL) {
    bridged_refuse_plugin_call(call, "a maxWidth and a maxHeight from 1 to 16384, or null for full size");
    return;
  }
  bridged_client_limit_preview(client, width, height);
  fl_method_call_respond_success(call, NULL, NULL);
}

void bridged_answer_plugin_call(BridgedClient *client, FlMethodCall *call) {
  const gchar *method = fl_method_call_get_name(call);
  if (g_str_equal(method, "playFeedback")) {
    bridged_beep();
    fl_method_call_respond_success(call, NULL, NULL);
  } else if (g_str_equal(method, "holdPreview")) {
    set_switch(client, call, bridged_client_hold_preview);
  } else if (g_str_equal(method, "freezePreview")) {
    set_switch(client, call, bridged_client_freeze_preview);
  } else if (g_str_equal(method, "limitPreview")) {
    limit_preview(client, call);
  } else {
    fl_method_call_respond_not_implemented(call, NULL);
  }
}
