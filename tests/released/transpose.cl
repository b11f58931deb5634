// A transpose through local memory. A work-group turns one tile, so that both its reads and its
// writes run along rows. The tile's spare column spreads a column over the banks.

kernel void transpose(global const uchar* src, global uchar* dst, int width, int height,
                      local uchar* tile) {
  const int2 own = (int2)(get_local_id(0), get_local_id(1));
  const int2 corner = (int2)(get_group_id(0), get_group_id(1)) * TILE;
  const int2 from = corner + own;
  if (from.x < width && from.y < height)
    tile[own.y * (TILE + 1) + own.x] = src[from.y * width + from.x];
  barrier(CLK_LOCAL_MEM_FENCE);
  const int2 to = corner.yx + own;
  if (to.x < height && to.y < width) dst[to.y * height + to.x] = tile[own.x * (TILE + 1) + own.y];
}
