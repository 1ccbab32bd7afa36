// The one loop that touches every pixel of every frame. Swift cannot express its multiply-add of pairs.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CKERNELS_TILE = 8 };

// A tile's mean products of the gradient's components, in grey levels a pixel, squared.
typedef struct {
  float xx, yy, xy;
} CKernelsTensor;

// Measures `count` tiles side by side. It reads one row below them and one column to their right.
void ckernels_tile_row(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t count, CKernelsTensor *tiles);
