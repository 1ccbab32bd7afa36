#include "options.h"

#include <stdlib.h>

// The table "Camera options" of protocol.md. Any other key but `memory` is a scan option.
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
    if (is_whole && has_key(option, "memory")) {
      options_set_memory(options, cursor_over(&option->value));
      remove_first(&option);
    } else if (is_whole && !is_camera_option(option)) {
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
  bytes_clear(&options->memory);
}

void options_set_memory(Options *options, Cursor memory) {
  bytes_clear(&options->memory);
  if (match_byte(&memory, TAG_NULL) || !copy_value(&memory, &options->memory)) bytes_clear(&options->memory);
}

bool options_follow_items(const Options *options) {
  for (const Option *option = options->scan; option; option = option->next) {
    if (has_key(option, "followItems")) return option->value.data[0] == TAG_TRUE;
  }
  return false;
}

const Bytes *options_device(const Options *options) {
  for (const Option *option = options->camera; option; option = option->next) {
    if (has_key(option, "device") && option->value.data[0] != TAG_NULL) return &option->value;
  }
  return NULL;
}

static size_t count_of(const Option *list) {
  size_t count = 0;
  for (const Option *option = list; option; option = option->next) count++;
  return count;
}

static void put_entries(Bytes *out, const Option *list) {
  for (const Option *option = list; option; option = option->next) {
    put_encoded(out, &option->key);
    put_encoded(out, &option->value);
  }
}

void put_configure_call(Bytes *out, const Options *options) {
  put_string(out, "configure");
  put_collection(out, TAG_MAP, count_of(options->scan));
  put_entries(out, options->scan);
}

// It names the scan options too, so that a daemon which refuses one does not scan without it.
void put_resume_call(Bytes *out, const Options *options) {
  bool has_memory = options->memory.size > 0;
  put_string(out, "startCamera");
  put_collection(out, TAG_MAP, count_of(options->camera) + count_of(options->scan) + has_memory);
  put_entries(out, options->camera);
  put_entries(out, options->scan);
  if (!has_memory) return;
  put_string(out, "memory");
  put_encoded(out, &options->memory);
}
