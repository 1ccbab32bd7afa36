// The part of a picture that a window shows.
#pragma once

#include <stdint.h>

#include "bridged_preview.h"

// In pixels of the picture. `scale` enlarges the part to the picture's own size, turned on its side.
typedef struct {
  uint32_t left, top, width, height;
  double scale;
} Crop;

// A picture that lies the way the window does is shown whole. Of another, the middle is.
static inline Crop crop_to_shape(BridgedShape shape, uint32_t width, uint32_t height) {
  Crop crop = {.width = width, .height = height, .scale = 1};
  if (shape == BRIDGED_SHAPE_PORTRAIT && width > height) {
    crop.scale = (double)width / height;
    crop.width = (uint32_t)(((uint64_t)height * height + width - 1) / width);
  } else if (shape == BRIDGED_SHAPE_LANDSCAPE && height > width) {
    crop.scale = (double)height / width;
    crop.height = (uint32_t)(((uint64_t)width * width + height - 1) / height);
  }
  crop.left = (width - crop.width) / 2;
  crop.top = (height - crop.height) / 2;
  return crop;
}
