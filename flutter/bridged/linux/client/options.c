#include "options.h"

#include <stdlib.h>

// The table "Camera options" of protocol.md.
static const char *const CAMERA_KEYS[] = {"device", "width", "height", "fps", "rotation", "mirror"};

static bool has_key(const Option *option, const char *key) {
  Cursor cursor = cursor_over(&option->key);
  return match_string(&cursor, key);
}

static bool is_of_kind(const Option *option, OptionKind kind) {
  for (size_t i = 0; i < sizeof CAMERA_KEYS / sizeof *CAMERA_KEYS; i++) {
    if (has_key(option, CAMERA_KEYS[i])) return kind == CAMERA_OPTIONS;
  }
  return kind == SCAN_OPTIONS && !has_key(option, "memory");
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

void options_remember(Option **list, Cursor call, OptionKind kind) {
  size_t count;
  if (!copy_value(&call, NULL) || !match_collection(&call, TAG_MAP, &count)) return;
  for (bool is_whole = true; is_whole && count > 0; count--) {
    Option *option = allocate(sizeof *option);
    is_whole = copy_value(&call, &option->key) && copy_value(&call, &option->value);
    if (is_whole && is_of_kind(option, kind)) {
      replace(list, option);
    } else {
      remove_first(&option);
    }
  }
}

void options_clear(Option **list) {
  while (*list) remove_first(list);
}

const Bytes *options_find(const Option *list, const char *key) {
  for (const Option *option = list; option; option = option->next) {
    if (has_key(option, key) && option->value.data[0] != TAG_NULL) return &option->value;
  }
  return NULL;
}

size_t options_count(const Option *list) {
  size_t count = 0;
  for (const Option *option = list; option; option = option->next) count++;
  return count;
}

void put_options(Bytes *out, const Option *list) {
  for (const Option *option = list; option; option = option->next) {
    put_encoded(out, &option->key);
    put_encoded(out, &option->value);
  }
}

bool find_options(const Bytes *payload, Cursor *options) {
  Cursor cursor = cursor_over(payload);
  if (!copy_value(&cursor, NULL)) return false;
  *options = cursor;
  if (!copy_value(&cursor, NULL) || cursor.offset != cursor.size) return false;
  return options->data[options->offset] == TAG_NULL || options->data[options->offset] == TAG_MAP;
}

Bytes copy_options(const Bytes *payload, Cursor options, const char *left_out, size_t added) {
  size_t count = 0, kept = 0;
  match_collection(&options, TAG_MAP, &count);
  Cursor entries = options;
  for (size_t i = 0; i < count; i++) {
    if (!match_string(&entries, left_out)) {
      copy_value(&entries, NULL);
      kept++;
    }
    copy_value(&entries, NULL);
  }
  Bytes copy = {0};
  Cursor method = cursor_over(payload);
  copy_value(&method, &copy);
  put_collection(&copy, TAG_MAP, kept + added);
  for (size_t i = 0; i < count; i++) {
    bool is_kept = !match_string(&options, left_out);
    if (is_kept) copy_value(&options, &copy);
    copy_value(&options, is_kept ? &copy : NULL);
  }
  return copy;
}
