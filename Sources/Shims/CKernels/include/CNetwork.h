// The layers of the scanner's convolutional networks, and the loop that applies one.
#pragma once

#include <stddef.h>

// Outputs are computed in vectors of so many channels, for so many cells at once.
enum { CNETWORK_LANES = 16, CNETWORK_CELLS = 6 };

typedef struct {
  ptrdiff_t inputs, outputs;
  // The kernel's size, and the cells from one of its taps to the next.
  ptrdiff_t rows, columns, dilation;
  // Multiplies every weight.
  float scale;
  // By vector of outputs, row, column, input and lane.
  const float *weights;
  const float *biases;
} CNetworkLayer;

typedef struct {
  const CNetworkLayer *layers;
  ptrdiff_t count;
} CNetwork;

// Trained by scripts/restorer.
CNetwork cnetwork_grid_restorer(void);
CNetwork cnetwork_bar_restorer(void);

// Computes a row of `cells` cells, which must be a multiple of CNETWORK_CELLS, with their channels side by
// side. `in` is the first cell's top left tap. The steps count floats to the next row of taps, and to the
// next cell.
void cnetwork_apply(const CNetworkLayer *layer, const float *in, ptrdiff_t row_step, ptrdiff_t cell_step,
                    float *out, ptrdiff_t cells);
