#include "CNetwork.h"

#include <string.h>

typedef float Lanes __attribute__((vector_size(CNETWORK_LANES * sizeof(float))));

typedef struct {
  const CNetworkLayer *layer;
  const float *in;
  ptrdiff_t row_step, cell_step;
  float *out;
  ptrdiff_t cells;
} Row;

// One vector of outputs for `count` cells. That is a constant where this is inlined, so the sums stay in
// registers.
__attribute__((always_inline)) static inline void apply_to_cells(Row row, ptrdiff_t output, ptrdiff_t first,
                                                                 int count) {
  const CNetworkLayer *layer = row.layer;
  const float *weight = layer->weights + output * layer->rows * layer->columns * layer->inputs;
  Lanes sums[2 * CNETWORK_CELLS] = {0};
  for (ptrdiff_t y = 0; y < layer->rows; y++) {
    for (ptrdiff_t x = 0; x < layer->columns; x++) {
      const float *tap =
          row.in + first * row.cell_step + (y * row.row_step + x * layer->inputs) * layer->dilation;
      for (ptrdiff_t input = 0; input < layer->inputs; input++, weight += CNETWORK_LANES) {
        Lanes weights;
        memcpy(&weights, weight, sizeof weights);
#pragma clang loop unroll(full)
        for (int cell = 0; cell < count; cell++) sums[cell] += weights * tap[cell * row.cell_step + input];
      }
    }
  }
  Lanes biases;
  memcpy(&biases, layer->biases + output, sizeof biases);
#pragma clang loop unroll(full)
  for (int cell = 0; cell < count; cell++) {
    Lanes result = sums[cell] * layer->scale + biases;
    memcpy(row.out + (first + cell) * layer->outputs + output, &result, sizeof result);
  }
}

// `most` is the number of cells whose sums the processor's registers hold.
__attribute__((always_inline)) static inline void apply_to_row(Row row, int most) {
  for (ptrdiff_t output = 0; output < row.layer->outputs; output += CNETWORK_LANES) {
    ptrdiff_t cell = 0;
    for (; cell + most <= row.cells; cell += most) apply_to_cells(row, output, cell, most);
    if (most > CNETWORK_CELLS && cell < row.cells) apply_to_cells(row, output, cell, CNETWORK_CELLS);
  }
}

// Nearly all the work has this step, and runs half again as fast where the compiler knows it.
enum { USUAL_CELL_STEP = 48 };

__attribute__((always_inline)) static inline void apply(Row row, int most) {
  if (row.cell_step == USUAL_CELL_STEP) {
    apply_to_row((Row){row.layer, row.in, row.row_step, USUAL_CELL_STEP, row.out, row.cells}, most);
  } else {
    apply_to_row(row, most);
  }
}

#if defined(__x86_64__)
__attribute__((target("avx512f"))) static void apply_avx512(Row row) { apply(row, 2 * CNETWORK_CELLS); }
__attribute__((target("avx2,fma"))) static void apply_avx2(Row row) { apply(row, CNETWORK_CELLS); }
#endif

void cnetwork_apply(const CNetworkLayer *layer, const float *in, ptrdiff_t row_step, ptrdiff_t cell_step,
                    float *out, ptrdiff_t cells) {
  Row row = {layer, in, row_step, cell_step, out, cells};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) {
    apply_avx512(row);
  } else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    apply_avx2(row);
  } else {
    apply(row, CNETWORK_CELLS / 2);
  }
#else
  apply(row, CNETWORK_CELLS);
#endif
}

static const CNetworkLayer grid_restorer[] = {
#include "GridRestorer.inc"
};

CNetwork cnetwork_grid_restorer(void) {
  return (CNetwork){grid_restorer, sizeof grid_restorer / sizeof *grid_restorer};
}

static const CNetworkLayer bar_restorer[] = {
#include "BarRestorer.inc"
};

CNetwork cnetwork_bar_restorer(void) {
  return (CNetwork){bar_restorer, sizeof bar_restorer / sizeof *bar_restorer};
}
