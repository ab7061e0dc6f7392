// Blends each tile from front to back.
#pragma once
#include "strip.cuh"

template <bool DEPTH>
DEVICE void blendTile(const Job& job) {
  lap(job.status, BIN);
  if (static_cast<int>(blockIdx.x) >= job.view->tiles) return;
  Strip strip(*job.view);
  float colours[PATCHES][3] = {}, depths[PATCHES] = {};
  strip.walk(job, [&](const Entry& entry) {
    strip.blend(entry, [&](int patch, Sample sample) {
#pragma unroll
      for (int k = 0; k < 3; k++) colours[patch][k] += sample.weight * entry.colour[k];
      if (DEPTH) depths[patch] += sample.weight * entry.depth;
    });
  });
  unsigned background = job.view->step.hindrance.background;
#pragma unroll
  for (int patch = 0; patch < PATCHES; patch++) {
    if (!strip.isInside(patch)) continue;
    float t = strip.transmittance[patch];
#pragma unroll
    for (int k = 0; k < 3; k++) {
      job.image[strip.pixel(patch, k)] = colours[patch][k] + t * channelOf(background, k);
    }
    if (DEPTH) {
      job.image[strip.pixel(patch, DEPTH_PLANE)] = depths[patch];
      job.image[strip.pixel(patch, COVERAGE_PLANE)] = 1 - t;
    }
  }
}

KERNEL(BLEND_THREADS) blend(Job job) { blendTile<false>(job); }
KERNEL(BLEND_THREADS) blendWithDepth(Job job) { blendTile<true>(job); }
