// The loops that lead the scanner's profile, in forms that Swift does not vectorise.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "CNetwork.h"

enum { CKERNELS_TILE = 8 };

// A tile's mean products of the gradient's components, in grey levels a pixel, squared,
// and its mean grey level.
typedef struct {
  float xx, yy, xy, level;
} CKernelsTensor;

// Measures `count` tiles side by side. It reads one row below them and one column to their right.
void ckernels_tile_row(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t count, CKernelsTensor *tiles);

// Samples `count` points of a line bilinearly. Positions are 16.16 fixed point, and each point must
// have a pixel to its right and below it. Nothing is read from `end` on.
void ckernels_sample_line(const uint8_t *luma, ptrdiff_t stride, const uint8_t *end, ptrdiff_t x, ptrdiff_t y,
                          ptrdiff_t dx, ptrdiff_t dy, uint8_t *out, ptrdiff_t count);

// The sums of two rectangles' levels, of their squares and of their products.
typedef struct {
  uint32_t ours, theirs, our_squares, their_squares, products;
} CKernelsMoments;

// `width` is a multiple of 8, and a rectangle has at most 65,536 pixels.
CKernelsMoments ckernels_moments(const uint8_t *ours, ptrdiff_t our_stride, const uint8_t *theirs,
                                 ptrdiff_t their_stride, ptrdiff_t width, ptrdiff_t height);

// The sum of the products of two rows of values.
float ckernels_dot(const float *left, const float *right, ptrdiff_t count);
