// libcamera's virtual camera reads a request just after completing it, and GStreamer's plugin may have freed
// it by then. On a busy machine that crashes within a few frames. Preloaded, this never frees a request.
#include <stdlib.h>

static _Thread_local void *kept;

void destroy_request(void *request) __asm__("_ZN9libcamera7RequestD1Ev");
void destroy_request(void *request) { kept = request; }

// The sized `operator delete`, which follows the destructor.
void delete_object(void *object, size_t size) __asm__("_ZdlPvm");
void delete_object(void *object, size_t size) {
  if (object != kept) free(object);
}
