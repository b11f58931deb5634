// The ridges of a grey image: see features/canny.clh.

#include "common/image.clh"

#include "common/byte_tile.clh"
#include "features/canny.clh"

kernel GROUP_SIZE void ridges(READS(src), WRITES(dst), WRITES(links), WRITES(list), COUNTERS,
                              int low, int high) {
  local ByteTile tile;
  local uint listed[2];
  const Source src = SOURCE(src);
  const Target dst = TARGET(dst);
  stage_bytes(src, tile);
  classify(tile, listed, dst, (global int*)links_base, (global int*)list_base, counters, spare, low,
           high);
}
