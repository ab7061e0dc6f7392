// The gradient of the blend. It replays the blend from the front, so it needs nothing stored but
// the finished picture: what lies behind a splat is the picture less what has been blended so far.
// A lane adds up its own pixels, so a splat costs a strip one reduction and one atomic instruction.
#pragma once
#include "strip.cuh"

struct PixelGradient {
  float colour[3], depth, coverage;

  // Minus the dot product of this gradient with what is still to be blended.
  float behind;
};

// The depth loss needs no neighbours, so it is taken here. Returns the pixel's share of it.
DEVICE float addDepthLoss(const Job& job, const Strip& strip, int patch, PixelGradient& d) {
  const Viewpoint& view = *job.view;
  float factor =
      view.step.depthWeight / strip.width / strip.height * view.photo.weight[strip.pixel(patch)];
  float z = factor > 0 ? view.photo.z[strip.pixel(patch)] : 0;
  float error = job.image[strip.pixel(patch, DEPTH_PLANE)] -
                job.image[strip.pixel(patch, COVERAGE_PLANE)] * z;
  d.depth = factor * sign(error);
  d.coverage = -z * d.depth;
  d.behind -= d.depth * error;
  return factor * fabsf(error);
}

template <bool DEPTH>
DEVICE void blendTileBackward(const Job& job) {
  lap(job.status, LOSS);
  if (static_cast<int>(blockIdx.x) >= job.view->tiles) return;
  Strip strip(*job.view);
  PixelGradient pixels[PATCHES] = {};
  float depthLoss = 0;
#pragma unroll
  for (int patch = 0; patch < PATCHES; patch++) {
    if (!strip.isInside(patch)) continue;
    PixelGradient& d = pixels[patch];
#pragma unroll
    for (int k = 0; k < 3; k++) {
      d.colour[k] = job.gradient[strip.pixel(patch, k)];
      d.behind -= d.colour[k] * job.image[strip.pixel(patch, k)];
    }
    if (DEPTH) depthLoss += addDepthLoss(job, strip, patch, d);
  }
  if (DEPTH) WarpAdder<1>().add(totalsOfBlock(job) + TOTAL_LOSS, {depthLoss});

  constexpr int SUMS = DEPTH ? D_DEPTH + 1 : D_DEPTH;
  WarpAdder<SUMS> adder;
  strip.walk(job, [&](const Entry& entry) {
    float sums[SUMS] = {};
    strip.blend(entry, [&](int patch, Sample sample) {
      PixelGradient& d = pixels[patch];
      float own = DEPTH ? d.depth * entry.depth + d.coverage : -0.f;
#pragma unroll
      for (int k = 0; k < 3; k++) {
        own += d.colour[k] * entry.colour[k];
        sums[D_COLOUR + k] += sample.weight * d.colour[k];
      }
      if constexpr (DEPTH) sums[D_DEPTH] += sample.weight * d.depth;
      own *= sample.weight;
      d.behind += own;
      // A clamped alpha has no gradient.
      float h = own + d.behind * (sample.alpha / (1 - sample.alpha));
      h = sample.alpha < MAX_ALPHA ? h : 0;
      float hu = h * sample.u, hv = h * sample.v;
      sums[H] += h;
      sums[HU] += hu;
      sums[HV] += hv;
      sums[HUU] += hu * sample.u;
      sums[HUV] += hu * sample.v;
      sums[HVV] += hv * sample.v;
    });
    adder.add(reinterpret_cast<Sums*>(job.scratch)[entry.row].of, sums);
  });
}

KERNEL(BLEND_THREADS) blendBackward(Job job) { blendTileBackward<false>(job); }
KERNEL(BLEND_THREADS) blendWithDepthBackward(Job job) { blendTileBackward<true>(job); }
