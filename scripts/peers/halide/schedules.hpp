// The tiles that Halide's schedules are built with. The benchmark times each, and names the
// fastest.
#pragma once

// X(width, height, pixels across and down for a work-item)
#define HALIDE_TILES(X) \
  X(32, 16, 1, 1)       \
  X(32, 16, 2, 2)       \
  X(62, 14, 2, 2) X(64, 16, 2, 2) X(64, 32, 2, 2) X(64, 32, 1, 4) X(128, 16, 4, 2) X(32, 32, 1, 4)
