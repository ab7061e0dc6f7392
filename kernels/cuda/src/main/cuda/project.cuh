// Projects and shades every splat, and writes the footprints of those that are drawn.
#pragma once
#include "collectives.cuh"
#include "harmonics.cuh"
#include "projection.cuh"

// The same choice as Java's Splatting.drops.
DEVICE bool drops(const Hindrance& hindrance, unsigned row) {
  unsigned hash = (row + hindrance.key) * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15)) * 0x85ebca6bu;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35u;
  return hash >> 8 < static_cast<unsigned>(hindrance.dropout * (1 << 24));
}

// The tiles along one axis whose pixels a box covers, if there are any.
DEVICE bool findTiles(float centre, float reach, int pixels, unsigned short& first,
                      unsigned short& count) {
  float low = centre - reach, high = centre + reach, last = pixels - 1;
  if (!(low <= last && high >= 0)) return false;
  first = static_cast<int>(ceilf(fmaxf(low, 0))) / TILE;
  count = static_cast<int>(fminf(high, last)) / TILE - first + 1;
  return count > 0;
}

DEVICE void shade(Splat splat, const Viewpoint& view, float (&colour)[3]) {
  Vec3 sum = splat.vector(HARMONICS) * CONSTANT_BASIS + Vec3{0.5f, 0.5f, 0.5f};
  Vec3 to = normalise(splat.vector(POSITION) - view.eye);
  forEachHarmonic(view.step.shDegree, to.x, to.y, to.z,
                  [&](int k, float basis) { sum = sum + splat.vector(HARMONICS + 3 * k) * basis; });
  float raw[3] = {sum.x, sum.y, sum.z};
#pragma unroll
  for (int k = 0; k < 3; k++) {
    colour[k] = raw[k] > 0 && raw[k] < WILD_COLOUR ? raw[k] * view.gains[k] : 0;
  }
}

DEVICE bool findFootprint(Splat splat, const Viewpoint& view, Footprint& f) {
  Projection p(splat, view);
  f.ellipse = p.ellipse;
  f.depth = p.camera.z;
  float squaredReach = (p.ellipse.level - LOG2_MIN_ALPHA) / FALLOFF;
  const Lens& lens = view.photo.lens;
  return p.inverseZ * p.ellipse.a > 0 &&
         findTiles(p.ellipse.x, sqrtf(squaredReach * p.xx), lens.width, f.left, f.columns) &&
         findTiles(p.ellipse.y, sqrtf(squaredReach * p.yy), lens.height, f.top, f.lines);
}

KERNEL(CHUNK) project(Job job) {
  const Viewpoint& view = *job.view;
  int row = threadInGrid();
  if (row == 0) job.counters->byDepth.given = job.count;
  bool drawn = false;
  if (row < job.count) {
    Splat splat = splatAt(job.chunks, row);
    Footprint footprint;
    drawn = !drops(view.step.hindrance, row) && findFootprint(splat, view, footprint);
    if (drawn) {
      shade(splat, view, footprint.colour);
      job.footprints[row] = footprint;
    }
    // Positive floats are ordered as their bits are.
    job.byDepth[row] = make_uint2(drawn ? __float_as_uint(footprint.depth) : DROPPED, row);
  }
  unsigned mask = __ballot_sync(ALL_LANES, drawn);
  if (lane() == 0) job.drawn[row / WARP] = mask;
}
