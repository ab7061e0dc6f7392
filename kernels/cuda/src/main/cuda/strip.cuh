// The walk through a tile's list that blending makes, forward and backward alike. A warp has a
// strip of the tile to itself and never waits for another. A lane has one pixel in each of its
// patches.
#pragma once
#include "collectives.cuh"
#include "state.cuh"

constexpr int PATCHES = TILE * TILE / BLEND_THREADS;

// A footprint, with the strip's patches that it reaches.
struct alignas(16) Entry {
  Ellipse ellipse;
  unsigned patches, row;
  float colour[3], depth;
};

// A splat at a pixel. Alpha and the weight are zero where it does not count.
struct Sample {
  float u, v, alpha, weight;
};

struct Strip {
  int left, top, width, height;
  float transmittance[PATCHES];

  DEVICE explicit Strip(const Viewpoint& view)
      : left(blockIdx.x % view.tilesAcross * TILE + lane() % PATCH_WIDTH),
        top(blockIdx.x / view.tilesAcross * TILE + warp() * (PATCHES / 2) * PATCH_HEIGHT +
            lane() / PATCH_WIDTH),
        width(view.photo.lens.width),
        height(view.photo.lens.height) {
#pragma unroll
    for (int patch = 0; patch < PATCHES; patch++) transmittance[patch] = isInside(patch) ? 1 : 0;
  }

  static DEVICE int across(int patch) { return patch % 2 * PATCH_WIDTH; }
  static DEVICE int down(int patch) { return patch / 2 * PATCH_HEIGHT; }

  DEVICE bool isInside(int patch) const {
    return left + across(patch) < width && top + down(patch) < height;
  }

  // Where a patch's pixel is in a picture of several planes.
  DEVICE int pixel(int patch, int plane = 0) const {
    return (plane * height + top + down(patch)) * width + left + across(patch);
  }

  // Calls visit(entry) from front to back, until every pixel has stopped.
  template <class Visit>
  DEVICE void walk(const Job& job, Visit visit) {
    __shared__ Entry batches[BLEND_THREADS / WARP][WARP];
    auto& batch = batches[warp()];
    uint2 range = job.ranges[blockIdx.x];
    auto pairAt = [&](unsigned at) { return at < range.y ? job.pairs[at] : make_uint2(0, 0); };
    uint2 pair = pairAt(range.x + lane());
    for (unsigned at = range.x; at < range.y; at += WARP) {
      unsigned open = openPatches();
      if (open == 0) break;
      unsigned patches = (pair.x >> (TILE_BITS + PATCHES * warp())) & open;
      unsigned wanted = __ballot_sync(ALL_LANES, patches != 0);
      if (patches != 0) {
        Footprint f = job.footprints[pair.y];
        batch[rankIn(wanted)] = {
            f.ellipse, patches, pair.y, {f.colour[0], f.colour[1], f.colour[2]}, f.depth};
      }
      pair = pairAt(at + WARP + lane());
      __syncwarp();
      for (int i = 0; i < __popc(wanted); i++) visit(Entry(batch[i]));
      __syncwarp();
    }
  }

  // Calls use(patch, sample) for each patch that an entry reaches, and dims its pixel. The fused
  // operations are spelt out so that both passes round alike.
  template <class Use>
  DEVICE void blend(const Entry& entry, Use use) {
    const Ellipse& e = entry.ellipse;
    float u0 = fmaf(e.a, left - e.x, e.b * (top - e.y)), v0 = e.c * (top - e.y);
#pragma unroll
    for (int patch = 0; patch < PATCHES; patch++) {
      if (!((entry.patches >> patch) & 1)) continue;
      float u = across(patch) == 0 ? u0 : fmaf(e.a, across(patch), u0);
      u = down(patch) == 0 ? u : fmaf(e.b, down(patch), u);
      float v = down(patch) == 0 ? v0 : fmaf(e.c, down(patch), v0);
      float power = fmaf(-u, u, fmaf(-v, v, e.level));
      float& t = transmittance[patch];
      bool counts = power >= LOG2_MIN_ALPHA && t >= MIN_TRANSMITTANCE;
      float alpha = counts ? fminf(exp2f(power), MAX_ALPHA) : 0;
      use(patch, Sample{u, v, alpha, alpha * t});
      t = fmaf(-alpha, t, t);
    }
  }

 private:
  DEVICE unsigned openPatches() const {
    unsigned open = 0;
#pragma unroll
    for (int patch = 0; patch < PATCHES; patch++) {
      if (__any_sync(ALL_LANES, transmittance[patch] >= MIN_TRANSMITTANCE)) open |= 1u << patch;
    }
    return open;
  }
};

// The picture's planes after red, green and blue.
constexpr int DEPTH_PLANE = 3;
constexpr int COVERAGE_PLANE = 4;

DEVICE float channelOf(unsigned rgb, int channel) {
  return ((rgb >> (16 - 8 * channel)) & 0xff) * (1 / 255.f);
}
