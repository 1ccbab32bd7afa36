#include "plugin_calls.h"

#include "beep.h"
#include "picture.h"

static FlValueType argument_type(FlMethodCall *call) {
  return fl_value_get_type(fl_method_call_get_args(call));
}

static void refuse(FlMethodCall *call, const char *wanted) {
  g_autofree gchar *message = g_strdup_printf("%s takes %s.", fl_method_call_get_name(call), wanted);
  fl_method_call_respond_error(call, "bad_arguments", message, NULL, NULL);
}

static void set_switch(BridgedClient *client, FlMethodCall *call, void (*set)(BridgedClient *, bool)) {
  if (argument_type(call) != FL_VALUE_TYPE_BOOL) {
    refuse(call, "true or false");
    return;
  }
  set(client, fl_value_get_bool(fl_method_call_get_args(call)));
  fl_method_call_respond_success(call, NULL, NULL);
}

static void get_picture(BridgedClient *client, FlMethodCall *call) {
  int64_t number =
      argument_type(call) == FL_VALUE_TYPE_INT ? fl_value_get_int(fl_method_call_get_args(call)) : 0;
  BridgedFrame frame;
  if (number <= 0 && argument_type(call) != FL_VALUE_TYPE_NULL) {
    refuse(call, "a barcode's frame number, or null for the newest frame");
  } else if (bridged_client_copy_frame(client, (uint64_t)number, &frame)) {
    bridged_answer_with_picture(call, frame);
  } else {
    fl_method_call_respond_success(call, NULL, NULL);
  }
}

void bridged_answer_plugin_call(BridgedClient *client, FlMethodCall *call) {
  const gchar *method = fl_method_call_get_name(call);
  if (g_str_equal(method, "playFeedback")) {
    bridged_beep();
    fl_method_call_respond_success(call, NULL, NULL);
  } else if (g_str_equal(method, "holdPreview")) {
    set_switch(client, call, bridged_client_hold_preview);
  } else if (g_str_equal(method, "keepFrames")) {
    set_switch(client, call, bridged_client_keep_frames);
  } else if (g_str_equal(method, "getPicture")) {
    get_picture(client, call);
  } else {
    fl_method_call_respond_not_implemented(call, NULL);
  }
}
