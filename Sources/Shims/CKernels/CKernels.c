#include "CKernels.h"

#include <string.h>

typedef uint8_t Bytes __attribute__((vector_size(8)));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));

#if defined(__SSE2__)
#include <emmintrin.h>
static inline Ints products(Shorts a, Shorts b) { return (Ints)_mm_madd_epi16((__m128i)a, (__m128i)b); }
#else
static inline Ints products(Shorts a, Shorts b) {
  typedef int32_t Wide __attribute__((vector_size(32)));
  Wide all = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
  return __builtin_shufflevector(all, all, 0, 1, 2, 3) + __builtin_shufflevector(all, all, 4, 5, 6, 7);
}
#endif

static inline Shorts load(const uint8_t *pixels) {
  Bytes bytes;
  memcpy(&bytes, pixels, sizeof bytes);
  return __builtin_convertvector(bytes, Shorts);
}

// Each difference spans a 2x2 block and so is twice the gradient.
static inline float mean(Ints sums) {
  return (float)(sums[0] + sums[1] + sums[2] + sums[3]) / (4 * CKERNELS_TILE * CKERNELS_TILE);
}

void ckernels_tile_row(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t count, CKernelsTensor *tiles) {
  for (ptrdiff_t tile = 0; tile < count; tile++) {
    const uint8_t *row = luma + tile * CKERNELS_TILE;
    Shorts sum_above = load(row + 1) + load(row), step_above = load(row + 1) - load(row);
    Ints xx = {0}, yy = {0}, xy = {0};
    for (int y = 0; y < CKERNELS_TILE; y++) {
      row += stride;
      Shorts sum = load(row + 1) + load(row), step = load(row + 1) - load(row);
      Shorts dx = step + step_above, dy = sum - sum_above;
      xx += products(dx, dx);
      yy += products(dy, dy);
      xy += products(dx, dy);
      sum_above = sum;
      step_above = step;
    }
    tiles[tile] = (CKernelsTensor){mean(xx), mean(yy), mean(xy)};
  }
}
