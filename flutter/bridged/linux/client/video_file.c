#include "video_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "messages.h"
#include "options.h"

static bool find_path(const Call *call, Cursor *options, Bytes *path) {
  Cursor value;
  if (!find_options(&call->payload, options) || !find_value(*options, "path", &value)) return false;
  return match_text(&value, path) && strlen((const char *)path->data) == path->size - 1;
}

static Bytes cannot_create(const char *path, int error) {
  const char *parts[] = {"Cannot create ", path, ": ", strerror(error), "."};
  Bytes text = {0};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) bytes_append(&text, parts[i], strlen(parts[i]));
  bytes_append(&text, "", 1);
  Bytes reply = message_error(error == EEXIST ? "file_exists" : "file_error", (const char *)text.data);
  bytes_clear(&text);
  return reply;
}

Bytes video_file_open(Call *call) {
  if (call->kind != CALL_START_RECORDING && call->kind != CALL_SAVE_RECENT) return (Bytes){0};
  Cursor options;
  Bytes path = {0}, refusal = {0};
  if (!find_path(call, &options, &path)) {
    refusal = message_error("bad_arguments", "A video needs a `path`: a string without NUL.");
  } else if ((call->file = open((const char *)path.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) <
             0) {
    refusal = cannot_create((const char *)path.data, errno);
  }
  if (refusal.size > 0) {
    bytes_clear(&path);
    return refusal;
  }
  Bytes rewritten = copy_options(&call->payload, options, "path", 0);
  bytes_clear(&call->payload);
  call->payload = rewritten;
  call->path = path;
  return (Bytes){0};
}

void video_file_on_reply(const Call *call, Cursor reply) {
  if (call->path.size == 0 || match_byte(&reply, ENVELOPE_SUCCESS)) return;
  const char *path = (const char *)call->path.data;
  struct stat status;
  bool has_video = call->kind == CALL_SAVE_RECENT && stat(path, &status) == 0 && status.st_size > 0;
  if (!has_video) unlink(path);
}
