#include "frame_tap.h"

#include "options.h"
#include "pixel_formats.h"

typedef struct {
  PixelFormat format;
  int64_t after_us;
} Request;

static bool read_request(const Call *call, Request *request) {
  Cursor options, value;
  *request = (Request){.after_us = INT64_MIN};
  if (!find_options(&call->payload, &options)) return false;
  if (find_value(options, "after", &value) && !match_byte(&value, TAG_NULL) &&
      !match_int(&value, &request->after_us)) {
    return false;
  }
  if (!find_value(options, "format", &value)) return false;
  for (; request->format < FORMAT_COUNT; request->format++) {
    if (match_string(&value, PIXEL_FORMAT_NAMES[request->format])) return true;
  }
  return false;
}

static Bytes frame_reply(PinnedFrame frame, PixelFormat format) {
  Layout layout = layout_in(format, frame.picture);
  Bytes reply = {0};
  put_byte(&reply, ENVELOPE_SUCCESS);
  put_collection(&reply, TAG_MAP, 5);
  put_int_entry(&reply, "width", (int64_t)layout.width);
  put_int_entry(&reply, "height", (int64_t)layout.height);
  put_int_entry(&reply, "frame", (int64_t)frame.number);
  put_int_entry(&reply, "timestamp", frame.timestamp_us);
  put_string(&reply, "bytes");
  put_collection(&reply, TAG_UINT8_LIST, layout.bytes);
  convert_picture(format, frame.picture, bytes_reserve(&reply, layout.bytes));
  reply.size += layout.bytes;
  return reply;
}

// Empty if the call must wait.
static Bytes reply_to(FrameTap *tap, const Call *call) {
  Request request;
  PinnedFrame frame;
  if (!read_request(call, &request)) {
    return message_error(
        "bad_arguments",
        "nextFrame takes a `format` of rgba, bgra, yuv420 or nv21, and perhaps an int `after`.");
  }
  if (!reader_pin_latest(tap->reader, &frame) || frame.timestamp_us <= request.after_us) return (Bytes){0};
  return frame_reply(frame, request.format);
}

void frame_tap_serve(FrameTap *tap, Actions *actions, int64_t texture, Size limit) {
  Calls calls = tap->waiting;
  tap->waiting = (Calls){0};
  for (Call *call; (call = calls_take_first(&calls));) {
    Bytes reply = reply_to(tap, call);
    if (reply.size > 0) {
      actions_add(actions, ACTION_ANSWER, call, reply);
    } else {
      calls_append(&tap->waiting, call);
    }
  }
  if (!tap->waiting.first || tap->reader || tap->is_attaching) return;
  tap->is_attaching = true;
  actions_add(actions, ACTION_CALL, call_new(CALL_ATTACH_TAP, message_attach(texture, limit)), (Bytes){0});
}

// Takes over `reply`.
static void answer_all(FrameTap *tap, Actions *actions, Bytes reply) {
  for (Call *call; (call = calls_take_first(&tap->waiting));) {
    actions_add(actions, ACTION_ANSWER, call, bytes_copy(reply.data, reply.size));
  }
  bytes_clear(&reply);
}

void frame_tap_on_attach_reply(FrameTap *tap, Actions *actions, Cursor reply, const int *descriptors) {
  tap->is_attaching = false;
  tap->reader = descriptors ? reader_new(descriptors) : NULL;
  if (tap->reader) return;
  Cursor error = reply;
  if (!match_byte(&error, ENVELOPE_ERROR)) {
    answer_all(tap, actions, message_error("camera_error", "The camera's frames cannot be read."));
  } else if (match_string(&error, "bad_arguments")) {
    // The camera has stopped meanwhile.
    answer_all(tap, actions, message_null_reply());
  } else {
    answer_all(tap, actions, bytes_copy(reply.data, reply.size));
  }
}

void frame_tap_detach(FrameTap *tap) {
  reader_free(tap->reader);
  tap->reader = NULL;
}

void frame_tap_end(FrameTap *tap, Actions *actions) {
  frame_tap_detach(tap);
  answer_all(tap, actions, message_null_reply());
}
