#include "framing.h"

#include "options.h"

// Holds no code's centre. It stands in while the camera's size, and so the visible part, is unknown.
static const Window NOWHERE = {0, 0, 0.0001, 0.0001};

static const char *const CORNER_KEYS[4][2] = {{"x1", "y1"}, {"x2", "y2"}, {"x3", "y3"}, {"x4", "y4"}};

BridgedShape framing_shape(const Framing *framing) {
  return framing->start_follows ? framing->shape : BRIDGED_SHAPE_CAMERA;
}

static bool is_following(const Framing *framing) { return framing_shape(framing) != BRIDGED_SHAPE_CAMERA; }

static Crop visible_part(const Framing *framing, Size camera) {
  return crop_to_shape(framing_shape(framing), (uint32_t)camera.width, (uint32_t)camera.height);
}

// Phones give the size of a landscape picture, whichever way they are held.
static Size lying_down(Size size) {
  return size.width >= size.height ? size : (Size){size.height, size.width};
}

// The scan window

// False for a value that the daemon would refuse.
static bool read_window(Cursor value, Window *window) {
  double sides[4];
  if (match_byte(&value, TAG_NULL)) {
    *window = WHOLE_WINDOW;
    return true;
  }
  if (!match_numbers(&value, sides, 4)) return false;
  *window = (Window){sides[0], sides[1], sides[2], sides[3]};
  return 0 <= window->left && window->left < window->right && window->right <= 1 && 0 <= window->top &&
         window->top < window->bottom && window->bottom <= 1;
}

static Window in_camera(const Framing *framing, Size camera, Window window) {
  if (camera.width <= 0 || camera.height <= 0) return NOWHERE;
  Crop crop = visible_part(framing, camera);
  return (Window){
      .left = (crop.left + window.left * crop.width) / (double)camera.width,
      .top = (crop.top + window.top * crop.height) / (double)camera.height,
      .right = (crop.left + window.right * crop.width) / (double)camera.width,
      .bottom = (crop.top + window.bottom * crop.height) / (double)camera.height,
  };
}

static void put_window_entry(Bytes *out, Window window) {
  put_string(out, "scanWindow");
  put_collection(out, TAG_LIST, 4);
  put_double(out, window.left);
  put_double(out, window.top);
  put_double(out, window.right);
  put_double(out, window.bottom);
}

Call *framing_configure_call(const Framing *framing, Size camera) {
  Bytes call = {0};
  put_string(&call, "configure");
  put_collection(&call, TAG_MAP, 1);
  put_window_entry(&call, in_camera(framing, camera, framing->window));
  return call_new(CALL_SET_WINDOW, call);
}

// Calls

static void add_rotation(const Framing *framing, Call *call) {
  Cursor options, value;
  if (!find_options(&call->payload, &options)) return;
  if (find_value(options, "rotation", &value) && !match_byte(&value, TAG_NULL)) return;
  Bytes rewritten = copy_options(&call->payload, options, "rotation", 1);
  put_string(&rewritten, "rotation");
  put_int(&rewritten, framing->rotation);
  bytes_clear(&call->payload);
  call->payload = rewritten;
}

static void replace_window(const Framing *framing, Size camera, Call *call) {
  Cursor options, value;
  Window window = framing->window;
  if (!find_options(&call->payload, &options)) return;
  bool is_named = find_value(options, "scanWindow", &value);
  if (is_named && !read_window(value, &window)) return;
  if (!is_named && call->kind != CALL_START) return;
  Bytes rewritten = copy_options(&call->payload, options, "scanWindow", 1);
  put_window_entry(&rewritten, call->kind == CALL_START ? NOWHERE : in_camera(framing, camera, window));
  bytes_clear(&call->payload);
  call->payload = rewritten;
  call->is_reframed = true;
}

// Code that was written for phones passes no argument, since options are an addition of bridged's.
static bool is_start_that_follows(const Framing *framing, const Call *call) {
  Cursor options;
  if (call->kind != CALL_START || !find_options(&call->as_asked, &options)) return false;
  return framing->follows_every_start || match_byte(&options, TAG_NULL);
}

void framing_rewrite_call(Framing *framing, Size camera, Call *call) {
  if (call->kind != CALL_START && call->kind != CALL_CONFIGURE) return;
  call->as_asked = bytes_copy(call->payload.data, call->payload.size);
  if (call->kind == CALL_START && framing->rotation != 0) add_rotation(framing, call);
  bool will_follow = framing->shape != BRIDGED_SHAPE_CAMERA && is_start_that_follows(framing, call);
  if (is_following(framing) || will_follow) framing->has_reframed = true;
  if (framing->has_reframed) replace_window(framing, camera, call);
}

bool framing_rewrite_reply(Framing *framing, Size camera, const Call *call, Bytes *reply) {
  Cursor result = cursor_over(reply), method = cursor_over(&call->payload), options, value;
  if (!match_byte(&result, ENVELOPE_SUCCESS)) return false;
  if (find_options(&call->as_asked, &options)) {
    if (find_value(options, "scanWindow", &value)) read_window(value, &framing->window);
    if (call->kind == CALL_START) framing->start_follows = is_start_that_follows(framing, call);
    return call->is_reframed || is_following(framing);
  }
  if (!is_following(framing) || camera.width <= 0) return false;
  if (match_string(&method, "getPreviewWidth")) replace_int(reply, result, lying_down(camera).width);
  if (match_string(&method, "getPreviewHeight")) replace_int(reply, result, lying_down(camera).height);
  return false;
}

// Events. They are changed in place, so all else in them stays byte for byte.

static void move_coordinate(Bytes *event, Cursor map, const char *key, uint32_t origin, double scale) {
  Cursor place, value;
  int64_t coordinate;
  if (!find_value(map, key, &place)) return;
  value = place;
  if (!match_int(&value, &coordinate) || coordinate != (int32_t)coordinate) return;
  double moved = (double)(coordinate - origin) * scale;
  replace_int(event, place, (int64_t)(moved < 0 ? moved - 0.5 : moved + 0.5));
}

static void move_corners(Bytes *event, Cursor list, Crop crop) {
  size_t count;
  if (!match_collection(&list, TAG_LIST, &count)) return;
  for (; count > 0; count--) {
    for (int corner = 0; corner < 4; corner++) {
      move_coordinate(event, list, CORNER_KEYS[corner][0], crop.left, crop.scale);
      move_coordinate(event, list, CORNER_KEYS[corner][1], crop.top, crop.scale);
    }
    if (!copy_value(&list, NULL)) return;
  }
}

bool framing_rewrite_event(const Framing *framing, Size camera, Bytes *event) {
  Cursor argument = cursor_over(event), value;
  if (!is_following(framing)) return false;
  if (match_string(&argument, "onBarcodeDetected") || match_string(&argument, "onScanHint") ||
      match_string(&argument, "onItems")) {
    move_corners(event, argument, visible_part(framing, camera));
    return false;
  }
  if (!match_string(&argument, "onCameraState")) return false;
  if (find_value(argument, "width", &value)) replace_int(event, value, lying_down(camera).width);
  if (find_value(argument, "height", &value)) replace_int(event, value, lying_down(camera).height);
  // The size may have changed, or the window while the daemon was away.
  return true;
}
