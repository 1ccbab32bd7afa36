// The smallest embedder: the client with no GTK or Flutter, so that every leak found is the client's.
// Input is calls, each after its size as a u32. Replies, events and new frame sizes come out as lines of
// JSON.
#include <bridged_client.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TEXTURE_ID = 77 };

static atomic_bool is_done;

static void print_payload(const char *kind, uintptr_t id, const uint8_t *payload, size_t size) {
  flockfile(stdout);
  printf("{\"%s\": %zu, \"hex\": \"", kind, (size_t)id);
  for (size_t i = 0; i < size; i++) printf("%02x", payload[i]);
  puts("\"}");
  funlockfile(stdout);
}

static void on_reply(void *context, void *call, const uint8_t *payload, size_t size) {
  (void)context;
  print_payload("id", (uintptr_t)call, payload, size);
}

static void on_event(void *context, const uint8_t *payload, size_t size) {
  (void)context;
  print_payload("event", 0, payload, size);
}

static void on_frame(void *context) { (void)context; }

static int64_t texture_id(void *context) {
  (void)context;
  return TEXTURE_ID;
}

// Reads pixels without a pause, so that it is in the middle of a frame whenever a ring goes away.
static void *raster(void *preview) {
  for (uint32_t width = 0; !is_done;) {
    BridgedPicture picture = bridged_preview_acquire(preview);
    const volatile uint8_t *pixels = picture.rgba;
    for (size_t i = 0; i < (size_t)picture.width * picture.height * 4; i++) (void)pixels[i];
    if (picture.width != width) printf("{\"width\": %u}\n", width = picture.width);
    if (width == 1) usleep(100);
  }
  return NULL;
}

static bool relay_call(BridgedClient *client, uintptr_t id) {
  uint32_t size;
  if (fread(&size, sizeof size, 1, stdin) != 1) return false;
  uint8_t *payload = malloc(size);
  bridged_client_call(client, payload, fread(payload, 1, size, stdin), (void *)id);
  free(payload);
  return true;
}

int main(void) {
  setvbuf(stdin, NULL, _IONBF, 0);
  setvbuf(stdout, NULL, _IOLBF, 0);
  BridgedPreview *preview = bridged_preview_new();
  BridgedClient *client =
      bridged_client_new((BridgedEmbedder){NULL, on_reply, on_event, on_frame, texture_id}, preview);
  pthread_t thread;
  if (!client || pthread_create(&thread, NULL, raster, preview) != 0) return 1;
  if (getenv("PROBE_PORTRAIT")) bridged_client_set_shape(client, BRIDGED_SHAPE_PORTRAIT);
  puts("{\"ready\": true}");
  struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {bridged_client_descriptor(client), POLLIN, 0}};
  for (uintptr_t calls = 0; poll(sources, 2, -1) > 0;) {
    if (sources[0].revents && !relay_call(client, ++calls)) break;
    if (sources[1].revents) bridged_client_dispatch(client);
  }
  bridged_client_free(client);
  is_done = true;
  pthread_join(thread, NULL);
  bridged_preview_free(preview);
  return 0;
}
