#include "CKernels.h"

#include <stdlib.h>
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

static inline uint32_t total(Ints sums) { return (uint32_t)sums[0] + sums[1] + sums[2] + sums[3]; }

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
typedef uint8_t Sixteen __attribute__((vector_size(16)));

// For vectors of any length. Each word holds a pixel and, in its upper byte, the right neighbour.
#define MIX(from, to, share) (((from) * (256 - (share)) + (to) * (share) + 128) >> 8)
#define BLEND(above, below, fx, fy) \
  MIX(MIX((above)&255, (above) >> 8, fx), MIX((below)&255, (below) >> 8, fx), fy)

// Eight points of a line.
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
  Bytes blended = __builtin_convertvector(BLEND(above, below, fx, fy), Bytes);
  memcpy(out, &blended, 8);
}

#if defined(__x86_64__)
typedef uint16_t Lanes __attribute__((vector_size(32)));

// One coordinate of eight points, measured from the least of them, in each half of a vector.
typedef struct {
  ptrdiff_t least, extent;
  Lanes whole, fraction;
} Steps;

AVX2 static inline Steps steps_of(ptrdiff_t step) {
  typedef int32_t Wide __attribute__((vector_size(64)));
  const Wide lanes = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
  ptrdiff_t least = step < 0 ? 7 * step : 0;
  Wide offsets = lanes * (int32_t)step - (int32_t)least;
  return (Steps){least, (7 * labs(step) + 0xffff) >> 16, __builtin_convertvector(offsets >> 16, Lanes),
                 __builtin_convertvector(offsets, Lanes)};
}

AVX2 static inline Lanes halves(ptrdiff_t low, ptrdiff_t high) {
  return (Lanes)_mm256_set_m128i(_mm_set1_epi16((int16_t)high), _mm_set1_epi16((int16_t)low));
}

// The same as sample_eight, for two eights at a time. Each lies within 16 bytes of a few rows, from which a
// shuffle picks its pixels several times faster than single loads or a gather would. Returns how many it did.
AVX2 static ptrdiff_t sample_sixteens(const uint8_t *luma, ptrdiff_t stride, const uint8_t *end, ptrdiff_t x,
                                      ptrdiff_t y, ptrdiff_t dx, ptrdiff_t dy, uint8_t *out,
                                      ptrdiff_t count) {
  const Steps across = steps_of(dx), down = steps_of(dy);
  const ptrdiff_t last_start = end - luma - (down.extent + 1) * stride - 16;
  for (ptrdiff_t done = 0; done < count; done += 16) {
    ptrdiff_t first = done + 16 <= count ? done : count - 16;
    ptrdiff_t x0 = x + first * dx + across.least, x1 = x0 + 8 * dx;
    ptrdiff_t y0 = y + first * dy + down.least, y1 = y0 + 8 * dy;
    ptrdiff_t low = (y0 >> 16) * stride + (x0 >> 16), high = (y1 >> 16) * stride + (x1 >> 16);
    if (low > last_start || high > last_start) return done;
    Lanes fx = halves(x0, x1) + across.fraction, fy = halves(y0, y1) + down.fraction;
    // A comparison gives -1 where the fractions have carried.
    Lanes column = across.whole - (Lanes)(fx < across.fraction),
          row = down.whole - (Lanes)(fy < down.fraction);
    __m256i picks = (__m256i)(column * 0x0101 + 0x0100);
    Lanes above = {0}, below = {0}, was_own = {0};
    for (ptrdiff_t line = 0; line <= down.extent + 1; line++, low += stride, high += stride, row -= 1) {
      __m256i pixels = _mm256_loadu2_m128i((const __m128i *)(luma + high), (const __m128i *)(luma + low));
      Lanes pairs = (Lanes)_mm256_shuffle_epi8(pixels, picks);
      below |= pairs & was_own;
      was_own = (Lanes)(row == 0);
      above |= pairs & was_own;
    }
    Lanes blended = BLEND(above, below, fx >> 8, fy >> 8);
    Sixteen bytes = __builtin_convertvector(blended, Sixteen);
    memcpy(out + first, &bytes, sizeof bytes);
  }
  return count;
}
#endif

void ckernels_sample_line(const uint8_t *luma, ptrdiff_t stride, const uint8_t *end, ptrdiff_t x, ptrdiff_t y,
                          ptrdiff_t dx, ptrdiff_t dy, uint8_t *out, ptrdiff_t count) {
  ptrdiff_t start = 0;
#if defined(__x86_64__)
  const ptrdiff_t longest_step = 2 << 16;
  if (count >= 16 && labs(dx) <= longest_step && labs(dy) <= longest_step && __builtin_cpu_supports("avx2"))
    start = sample_sixteens(luma, stride, end, x, y, dx, dy, out, count);
#endif
  for (ptrdiff_t done = 0; count < 8 && done < count; done++) {
    uint8_t same[8];
    sample_eight(luma, stride, x + done * dx, y + done * dy, 0, 0, same);
    out[done] = same[0];
  }
  for (ptrdiff_t done = start; count >= 8 && done < count; done += 8) {
    // The last eight overlap the ones before, so as not to run past the end.
    ptrdiff_t first = done + 8 <= count ? done : count - 8;
    sample_eight(luma, stride, x + first * dx, y + first * dy, dx, dy, out + first);
  }
}

#if defined(__x86_64__)
// Eight pixels of one row and, if there is one, of the next.
AVX2 static inline __m256i load_rows(const uint8_t *pixels, ptrdiff_t stride, int has_next) {
  __m128i next = has_next ? _mm_loadl_epi64((const __m128i *)(pixels + stride)) : _mm_setzero_si128();
  return _mm256_cvtepu8_epi16(_mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)pixels), next));
}

AVX2 static CKernelsMoments moments_avx2(const uint8_t *ours, ptrdiff_t our_stride, const uint8_t *theirs,
                                         ptrdiff_t their_stride, ptrdiff_t width, ptrdiff_t height) {
  const __m256i ones = _mm256_set1_epi16(1);
  __m256i a = {0}, b = {0}, aa = {0}, bb = {0}, ab = {0};
  for (ptrdiff_t y = 0; y < height; y += 2, ours += 2 * our_stride, theirs += 2 * their_stride) {
    for (ptrdiff_t x = 0; x < width; x += 8) {
      __m256i our = load_rows(ours + x, our_stride, y + 1 < height);
      __m256i their = load_rows(theirs + x, their_stride, y + 1 < height);
      a = _mm256_add_epi32(a, _mm256_madd_epi16(our, ones));
      b = _mm256_add_epi32(b, _mm256_madd_epi16(their, ones));
      aa = _mm256_add_epi32(aa, _mm256_madd_epi16(our, our));
      bb = _mm256_add_epi32(bb, _mm256_madd_epi16(their, their));
      ab = _mm256_add_epi32(ab, _mm256_madd_epi16(our, their));
    }
  }
  typedef uint32_t Sums __attribute__((vector_size(32)));
  Sums four = (Sums)_mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(aa, bb));
  Sums last = (Sums)_mm256_hadd_epi32(ab, ab);
  return (CKernelsMoments){four[0] + four[4], four[1] + four[5], four[2] + four[6], four[3] + four[7],
                           last[0] + last[1] + last[4] + last[5]};
}
#endif

CKernelsMoments ckernels_moments(const uint8_t *ours, ptrdiff_t our_stride, const uint8_t *theirs,
                                 ptrdiff_t their_stride, ptrdiff_t width, ptrdiff_t height) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2"))
    return moments_avx2(ours, our_stride, theirs, their_stride, width, height);
#endif
  Ints a = {0}, b = {0}, aa = {0}, bb = {0}, ab = {0};
  const Shorts ones = {1, 1, 1, 1, 1, 1, 1, 1};
  for (ptrdiff_t y = 0; y < height; y++) {
    for (ptrdiff_t x = 0; x < width; x += 8) {
      Shorts our = load(ours + y * our_stride + x), their = load(theirs + y * their_stride + x);
      a += products(our, ones);
      b += products(their, ones);
      aa += products(our, our);
      bb += products(their, their);
      ab += products(our, their);
    }
  }
  return (CKernelsMoments){total(a), total(b), total(aa), total(bb), total(ab)};
}

float ckernels_dot(const float *left, const float *right, ptrdiff_t count) {
  float sum = 0;
#pragma clang loop vectorize(enable)
  for (ptrdiff_t i = 0; i < count; i++) sum += left[i] * right[i];
  return sum;
}
