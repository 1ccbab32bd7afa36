#include "scanning.h"

#include "messages.h"

static void set_memory(Scanning *scanning, Cursor memory) {
  bytes_clear(&scanning->memory);
  if (match_byte(&memory, TAG_NULL) || !copy_value(&memory, &scanning->memory))
    bytes_clear(&scanning->memory);
}

void scanning_on_start(Scanning *scanning, Cursor call) {
  scanning_on_configure(scanning, call);
  bytes_clear(&scanning->memory);
  Cursor memory;
  if (copy_value(&call, NULL) && find_value(call, "memory", &memory)) set_memory(scanning, memory);
}

void scanning_on_configure(Scanning *scanning, Cursor call) {
  options_remember(&scanning->options, call, SCAN_OPTIONS);
}

void scanning_on_event(Scanning *scanning, Cursor event) {
  if (match_string(&event, "onItemMemory")) set_memory(scanning, event);
}

void scanning_on_connect(const Scanning *scanning, Actions *actions) {
  if (!scanning->options) return;
  Bytes call = {0};
  put_string(&call, "configure");
  put_collection(&call, TAG_MAP, options_count(scanning->options));
  put_options(&call, scanning->options);
  actions_tell(actions, call);
}

void scanning_on_away(Actions *actions) { actions_emit(actions, message_empty_list("onBarcodeDetected")); }

// Without a memory, the new daemon knows none of the items that the app follows.
void scanning_on_resumed(const Scanning *scanning, Actions *actions) {
  const Bytes *follows = options_find(scanning->options, "followItems");
  if (follows && follows->data[0] == TAG_TRUE && scanning->memory.size == 0)
    actions_emit(actions, message_empty_list("onItems"));
}

// A daemon of a later release may not read this memory, which must not keep the camera from coming back.
void scanning_on_refused_resume(Scanning *scanning) { bytes_clear(&scanning->memory); }

void scanning_clear(Scanning *scanning) {
  options_clear(&scanning->options);
  bytes_clear(&scanning->memory);
}

size_t scanning_entry_count(const Scanning *scanning) {
  return options_count(scanning->options) + (scanning->memory.size > 0);
}

void put_scanning_entries(Bytes *out, const Scanning *scanning) {
  put_options(out, scanning->options);
  if (scanning->memory.size == 0) return;
  put_string(out, "memory");
  put_encoded(out, &scanning->memory);
}
