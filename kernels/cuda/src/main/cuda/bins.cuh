// From splats in depth order to each tile's list. A pair of a splat and a tile has a thread of its
// own, so a splat that covers the picture holds nobody up.
#pragma once
#include "collectives.cuh"
#include "state.cuh"

// Replaces each splat's depth key by the number of its first pair, and notes for each block of
// emitPairs the splat that it starts in.
KERNEL(BLOCK) placePairs(Job job) {
  __shared__ unsigned blockStart;
  int splats = job.counters->byDepth.kept;
  if (static_cast<int>(blockIdx.x) * BLOCK >= splats) return;
  Chain<1> chain(job.chains);
  int at = chain.block * BLOCK + threadIdx.x;
  unsigned count = 0;
  if (at < splats) {
    const Footprint& footprint = job.footprints[job.byDepth[at].y];
    count = static_cast<unsigned>(footprint.columns) * footprint.lines;
  }
  Prefix prefix = blockPrefix(count);
  if (threadIdx.x == 0) blockStart = chain.before(0, prefix.total);
  __syncthreads();
  if (at >= splats) return;
  unsigned first = blockStart + prefix.before, end = first + count;
  job.byDepth[at].x = first;
  for (unsigned block = (first + BLOCK - 1) / BLOCK; block * BLOCK < min(end, job.pairCapacity);
       block++) {
    job.owners[block] = at;
  }
  if (at == splats - 1) {
    job.status->mostPairs = max(job.status->mostPairs, end);
    job.counters->byTile.given = isStalled(job) ? 0 : end;
  }
}

// The patches of a tile in which alpha reaches its least value. In each row of patches, the ellipse
// goes furthest right at the height that is nearest to its rightmost point's; and so for the left.
DEVICE unsigned findPatches(const Ellipse& e, int left, int top) {
  constexpr float MARGIN = 0.01f;
  float squared = e.level - LOG2_MIN_ALPHA + MARGIN;
  float height = sqrtf(squared) / e.c;
  float rightmost = -e.b * height * rsqrtf(e.b * e.b + e.c * e.c);
  auto halfWidth = [&](float dy) { return sqrtf(fmaxf(0, squared - e.c * dy * e.c * dy)); };
  unsigned patches = 0;
#pragma unroll
  for (int line = 0; line < TILE / PATCH_HEIGHT; line++) {
    float first = top + line * PATCH_HEIGHT - e.y;
    float low = fmaxf(first, -height), high = fminf(first + (PATCH_HEIGHT - 1), height);
    float yRight = fminf(fmaxf(rightmost, low), high), yLeft = fminf(fmaxf(-rightmost, low), high);
    // Both are a times an offset from the centre.
    float to = halfWidth(yRight) - e.b * yRight, from = -halfWidth(yLeft) - e.b * yLeft;
#pragma unroll
    for (int column = 0; column < 2; column++) {
      float dx = left + column * PATCH_WIDTH - e.x;
      bool meets = low <= high && e.a * dx <= to && e.a * (dx + (PATCH_WIDTH - 1)) >= from;
      patches |= static_cast<unsigned>(meets) << (2 * line + column);
    }
  }
  return patches;
}

KERNEL(BLOCK) emitPairs(Job job) {
  __shared__ uint2 splats[BLOCK];
  unsigned pairs = job.counters->byTile.given;
  if (blockIdx.x * BLOCK >= pairs) return;
  // Each splat has a pair, so a block's pairs belong to no more splats than it has threads.
  unsigned at = job.owners[blockIdx.x] + threadIdx.x;
  splats[threadIdx.x] = at < job.counters->byDepth.kept ? job.byDepth[at] : make_uint2(pairs, 0);
  __syncthreads();
  unsigned pair = threadInGrid();
  if (pair >= pairs) return;
  int owner = 0;
#pragma unroll
  for (int step = BLOCK / 2; step > 0; step /= 2) {
    if (splats[owner + step].x <= pair) owner += step;
  }
  unsigned inBox = pair - splats[owner].x, row = splats[owner].y;
  Footprint footprint = job.footprints[row];
  int x = footprint.left + inBox % footprint.columns, y = footprint.top + inBox / footprint.columns;
  unsigned patches = findPatches(footprint.ellipse, x * TILE, y * TILE);
  unsigned key = patches << TILE_BITS | (y * job.view->tilesAcross + x);
  job.emitted[pair] = make_uint2(patches ? key : DROPPED, row);
}

KERNEL(BLOCK) findRanges(Job job) {
  unsigned pairs = job.counters->byTile.kept, pair = threadInGrid();
  if (pair >= pairs) return;
  auto tileAt = [&](unsigned at) { return job.pairs[at].x % (1u << TILE_BITS); };
  unsigned tile = tileAt(pair);
  if (pair == 0 || tileAt(pair - 1) != tile) job.ranges[tile].x = pair;
  if (pair + 1 == pairs || tileAt(pair + 1) != tile) job.ranges[tile].y = pair + 1;
}
