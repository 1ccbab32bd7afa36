#include "options.h"

#include <stdlib.h>

// The table "Camera options" of protocol.md. Any other key is a scan option.
static const char *const CAMERA_KEYS[] = {"device", "width", "height", "fps", "rotation", "mirror"};

static bool has_key(const Option *option, const char *key) {
  Cursor cursor = cursor_over(&option->key);
  return match_string(&cursor, key);
}

static bool is_camera_option(const Option *option) {
  for (size_t i = 0; i < sizeof CAMERA_KEYS / sizeof *CAMERA_KEYS; i++) {
    if (has_key(option, CAMERA_KEYS[i])) return true;
  }
  return false;
}

static void remove_first(Option **list) {
  Option *first = *list;
  *list = first->next;
  bytes_clear(&first->key);
  bytes_clear(&first->value);
  free(first);
}

static void replace(Option **list, Option *option) {
  for (; *list; list = &(*list)->next) {
    if (bytes_equal(&(*list)->key, &option->key)) {
      remove_first(list);
      break;
    }
  }
  option->next = *list;
  *list = option;
}

void options_remember(Options *options, Cursor call, bool opened_camera) {
  while (opened_camera && options->camera) remove_first(&options->camera);
  size_t count;
  if (!copy_value(&call, NULL) || !match_collection(&call, TAG_MAP, &count)) return;
  for (bool is_whole = true; is_whole && count > 0; count--) {
    Option *option = allocate(sizeof *option);
    is_whole = copy_value(&call, &option->key) && copy_value(&call, &option->value);
    if (is_whole && !is_camera_option(option)) {
      replace(&options->scan, option);
    } else if (is_whole && opened_camera) {
      replace(&options->camera, option);
    } else {
      remove_first(&option);
    }
  }
}

void options_clear(Options *options) {
  while (options->camera) remove_first(&options->camera);
  while (options->scan) remove_first(&options->scan);
}

bool options_stop_after_first(const Options *options) {
  for (const Option *option = options->scan; option; option = option->next) {
    if (has_key(option, "stopAfterFirst")) return option->value.data[0] == TAG_TRUE;
  }
  return false;
}

const Bytes *options_device(const Options *options) {
  for (const Option *option = options->camera; option; option = option->next) {
    if (has_key(option, "device") && option->value.data[0] != TAG_NULL) return &option->value;
  }
  return NULL;
}

void put_options_call(Bytes *out, const char *method, const Option *list) {
  size_t count = 0;
  for (const Option *option = list; option; option = option->next) count++;
  put_string(out, method);
  put_collection(out, TAG_MAP, count);
  for (const Option *option = list; option; option = option->next) {
    Cursor key = cursor_over(&option->key), value = cursor_over(&option->value);
    copy_value(&key, out);
    copy_value(&value, out);
  }
}
