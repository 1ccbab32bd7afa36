#include "CKernels.h"

#include <string.h>

typedef uint8_t Bytes __attribute__((vector_size(8)));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));

#if defined(__SSE2__)
#include <immintrin.h>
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

#if defined(__x86_64__)
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load_two(const uint8_t *pixels) {
  return _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)pixels));
}

// The same as the loop below for two tiles at a time, one in each half of a vector. Returns how many it did.
AVX2 static ptrdiff_t tile_pairs(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t count,
                                 CKernelsTensor *tiles) {
  ptrdiff_t tile = 0;
  for (; tile + 2 <= count; tile += 2) {
    const uint8_t *row = luma + tile * CKERNELS_TILE;
    __m256i sum_above = _mm256_add_epi16(load_two(row + 1), load_two(row));
    __m256i step_above = _mm256_sub_epi16(load_two(row + 1), load_two(row));
    __m256i xx = {0}, yy = {0}, xy = {0}, total = {0};
    for (int y = 0; y < CKERNELS_TILE; y++) {
      row += stride;
      __m256i sum = _mm256_add_epi16(load_two(row + 1), load_two(row));
      __m256i step = _mm256_sub_epi16(load_two(row + 1), load_two(row));
      __m256i dx = _mm256_add_epi16(step, step_above), dy = _mm256_sub_epi16(sum, sum_above);
      xx = _mm256_add_epi32(xx, _mm256_madd_epi16(dx, dx));
      yy = _mm256_add_epi32(yy, _mm256_madd_epi16(dy, dy));
      xy = _mm256_add_epi32(xy, _mm256_madd_epi16(dx, dy));
      total = _mm256_add_epi16(total, sum);
      sum_above = sum;
      step_above = step;
    }
    __m256i level = _mm256_madd_epi16(total, _mm256_set1_epi16(2));
    __m256i sums = _mm256_hadd_epi32(_mm256_hadd_epi32(xx, yy), _mm256_hadd_epi32(xy, level));
    __m256 means = _mm256_cvtepi32_ps(sums) / (4 * CKERNELS_TILE * CKERNELS_TILE);
    memcpy(tiles + tile, &means, sizeof means);
  }
  return tile;
}
#endif

void ckernels_tile_row(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t count, CKernelsTensor *tiles) {
  const Shorts twos = {2, 2, 2, 2, 2, 2, 2, 2};
  ptrdiff_t done = 0;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) done = tile_pairs(luma, stride, count, tiles);
#endif
  for (ptrdiff_t tile = done; tile < count; tile++) {
    const uint8_t *row = luma + tile * CKERNELS_TILE;
    Shorts sum_above = load(row + 1) + load(row), step_above = load(row + 1) - load(row);
    Ints xx = {0}, yy = {0}, xy = {0};
    Shorts total = {0};
    for (int y = 0; y < CKERNELS_TILE; y++) {
      row += stride;
      Shorts sum = load(row + 1) + load(row), step = load(row + 1) - load(row);
      Shorts dx = step + step_above, dy = sum - sum_above;
      xx += products(dx, dx);
      yy += products(dy, dy);
      xy += products(dx, dy);
      total += sum;
      sum_above = sum;
      step_above = step;
    }
    tiles[tile] = (CKernelsTensor){mean(xx), mean(yy), mean(xy), mean(products(total, twos))};
  }
}

typedef uint16_t Words __attribute__((vector_size(16)));

// Eight points of a line. Each word holds a pixel and, in its upper byte, the right neighbour.
static inline void sample_eight(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t x, ptrdiff_t y, ptrdiff_t dx,
                                ptrdiff_t dy, uint8_t *out) {
  const Words lanes = {0, 1, 2, 3, 4, 5, 6, 7};
  Words fx = ((uint16_t)x + lanes * (uint16_t)dx) >> 8, fy = ((uint16_t)y + lanes * (uint16_t)dy) >> 8;
  Words above, below;
#pragma unroll
  for (int lane = 0; lane < 8; lane++, x += dx, y += dy) {
    const uint8_t *pixel = luma + (y >> 16) * stride + (x >> 16);
    uint16_t pairs[2];
    memcpy(&pairs[0], pixel, 2);
    memcpy(&pairs[1], pixel + stride, 2);
    above[lane] = pairs[0];
    below[lane] = pairs[1];
  }
  Words top = ((above & 255) * (256 - fx) + (above >> 8) * fx + 128) >> 8;
  Words bottom = ((below & 255) * (256 - fx) + (below >> 8) * fx + 128) >> 8;
  Bytes blended = __builtin_convertvector((top * (256 - fy) + bottom * fy + 128) >> 8, Bytes);
  memcpy(out, &blended, 8);
}

void ckernels_sample_line(const uint8_t *luma, ptrdiff_t stride, ptrdiff_t x, ptrdiff_t y, ptrdiff_t dx,
                          ptrdiff_t dy, uint8_t *out, ptrdiff_t count) {
  for (ptrdiff_t done = 0; count < 8 && done < count; done++) {
    uint8_t same[8];
    sample_eight(luma, stride, x + done * dx, y + done * dy, 0, 0, same);
    out[done] = same[0];
  }
  for (ptrdiff_t done = 0; count >= 8 && done < count; done += 8) {
    // The last eight overlap the ones before, so as not to run past the end.
    ptrdiff_t first = done + 8 <= count ? done : count - 8;
    sample_eight(luma, stride, x + first * dx, y + first * dy, dx, dy, out + first);
  }
}

static inline __attribute__((always_inline)) void convolve(const float *restrict in, float *restrict out,
                                                           ptrdiff_t count, ptrdiff_t step,
                                                           const float *restrict weights) {
  for (ptrdiff_t i = 0; i < count; i++) {
    float sum = in[i] * weights[0];
#pragma unroll
    for (int tap = 1; tap <= CKERNELS_RADIUS; tap++)
      sum += (in[i + tap * step] + in[i - tap * step]) * weights[tap];
    out[i] = sum;
  }
}

#if defined(__x86_64__)
// Chosen by hand, because ThreadSanitizer crashes on target_clones.
__attribute__((target("avx2,fma"))) static void convolve_avx2(const float *in, float *out, ptrdiff_t count,
                                                              ptrdiff_t step, const float *weights) {
  convolve(in, out, count, step, weights);
}
#endif

void ckernels_convolve(const float *in, float *out, ptrdiff_t count, ptrdiff_t step, const float *weights) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    convolve_avx2(in, out, count, step, weights);
    return;
  }
#endif
  convolve(in, out, count, step, weights);
}
