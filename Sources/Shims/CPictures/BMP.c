#include "CPictures.h"

// stb_image is a header. Only its BMP decoder is compiled.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb/stb_image.h>

uint8_t *cpictures_bmp_decode(const uint8_t *file, int count, int *width, int *height, const char **fault) {
  uint8_t *pixels = stbi_load_from_memory(file, count, width, height, NULL, STBI_rgb_alpha);
  *fault = pixels ? NULL : stbi_failure_reason();
  return pixels;
}
