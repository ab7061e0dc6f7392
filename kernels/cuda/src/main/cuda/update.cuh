// The end of a step, fused so that no parameter's gradient is ever stored: back through shading and
// projection, the statistics, Adam, the restraints and the filter. Splats that were not drawn go on
// with a gradient of zero.
#pragma once
#include "adam.cuh"
#include "collectives.cuh"
#include "harmonics.cuh"
#include "kalman_filter.cuh"
#include "projection.cuh"

// Updates the harmonics, and returns the position's gradient through the direction of view.
DEVICE Vec3 updateHarmonics(Splat splat, const Viewpoint& view, const float (&dColour)[3]) {
  Adam adam(view);
  float colourRate = view.step.rates.colour, rate = view.step.rates.harmonics;
  Vec3 offset = splat.vector(POSITION) - view.eye;
  Vec3 to = normalise(offset), dTo = {};
  forEachHarmonic(view.step.shDegree, Dual{to.x, {1, 0, 0}}, Dual{to.y, {0, 1, 0}},
                  Dual{to.z, {0, 0, 1}}, [&](int coefficient, Dual basis) {
                    float dBasis = 0;
#pragma unroll
                    for (int k = 0; k < 3; k++) {
                      float& harmonic = splat[HARMONICS + 3 * coefficient + k];
                      dBasis += harmonic * dColour[k];
                      adam.update(harmonic, basis.value * dColour[k], rate);
                    }
                    dTo = dTo + basis.slope * dBasis;
                  });
#pragma unroll
  for (int k = 0; k < 3; k++) {
    adam.update(splat[HARMONICS + k], CONSTANT_BASIS * dColour[k], colourRate);
  }
  // Back through the normalisation: only the part across the direction counts, over the distance.
  return (dTo - to * dot(to, dTo)) * inverseLength(offset);
}

// What a step takes from a splat that it drew, whatever its gradients say.
struct Restraint {
  float scale[3], opacity;
};

DEVICE Restraint restraint(const Projection& p, const Hindrance& hindrance) {
  Restraint taken = {{}, hindrance.decay};
  float limit = sqrtf(dot(p.camera, p.camera)) * hindrance.largest;
#pragma unroll
  for (int k = 0; k < 3; k++) {
    float ratio = p.size[k] / limit;
    if (hindrance.largest > 0 && ratio > 1) taken.scale[k] = 2 - 4 / (ratio + 1);
  }
  return taken;
}

DEVICE void updateShape(Splat splat, const Viewpoint& view, const ShapeGradient& d,
                        const Restraint& taken) {
  Adam adam(view);
  Rates rates = view.step.rates;
  float rotation[] = {d.rotation.w, d.rotation.v.x, d.rotation.v.y, d.rotation.v.z};
#pragma unroll
  for (int k = 0; k < 3; k++) {
    adam.update(splat[SCALE + k], d.scale[k], rates.scale);
    splat[SCALE + k] -= taken.scale[k];
  }
#pragma unroll
  for (int k = 0; k < 4; k++) adam.update(splat[ROTATION + k], rotation[k], rates.rotation);
  adam.update(splat[OPACITY], d.opacity, rates.opacity);
  splat[OPACITY] -= taken.opacity;
}

DEVICE void updatePosition(Splat splat, const Viewpoint& view, Vec3 gradient, bool drawn) {
  Adam adam(view);
  float rate = view.step.rates.position * splat.slot(POSITION_RATE);
  Vec3 position = splat.vector(POSITION);
  Vec3 move = {adam.change(splat[POSITION], gradient.x, rate),
               adam.change(splat[POSITION + 1], gradient.y, rate),
               adam.change(splat[POSITION + 2], gradient.z, rate)};
  if (view.step.filter) {
    KalmanFilter filter(splat);
    filter.inflate(view.step.processNoise);
    move = drawn ? filter.correct(move, position, view) : Vec3{};
    filter.store(splat);
  }
  splat[POSITION] = position.x + move.x;
  splat[POSITION + 1] = position.y + move.y;
  splat[POSITION + 2] = position.z + move.z;
}

DEVICE void put(float* to, Vec3 v) {
  to[0] = finiteOrZero(v.x);
  to[1] = finiteOrZero(v.y);
  to[2] = finiteOrZero(v.z);
}

// Returns in wrench what the splat does to the camera.
DEVICE void updateSplat(const Job& job, const Viewpoint& __restrict__ view, int row, bool drawn,
                        float (&wrench)[TOTAL_LOSS]) {
  Splat splat = splatAt(job.chunks, row);
  ShapeGradient d = {};
  Restraint taken = {};
  float dColour[3] = {};
  if (drawn) {
    Sums sums = reinterpret_cast<const Sums*>(job.scratch)[row];
#pragma unroll
    for (int k = 0; k < 3; k++) {
      float colour = job.footprints[row].colour[k];
      wrench[D_EXPOSURE + k] = finiteOrZero(colour * sums.of[D_COLOUR + k]);
      dColour[k] = colour > 0 ? sums.of[D_COLOUR + k] * view.gains[k] : 0;
    }
    Projection projection(splat, view);
    d = projection.backward(sums, view);
    taken = restraint(projection, view.step.hindrance);
    float x = d.x * view.photo.lens.width / 2, y = d.y * view.photo.lens.height / 2;
    splat.slot(GRADIENT_SUM) += finiteOrZero(sqrtf(x * x + y * y));
    splat.slot(DRAW_COUNT) += 1;
  }
  updateShape(splat, view, d, taken);
  Vec3 force = d.position + updateHarmonics(splat, view, dColour);
  updatePosition(splat, view, force, drawn);
  put(wrench + FORCE, force);
  put(wrench + TORQUE, d.torque);
}

KERNEL(CHUNK) update(Job job) {
  lap(job.status, BLEND_BACKWARD);
  if (isStalled(job)) return;
  int row = threadInGrid();
  unsigned drawn = job.drawn[row / WARP];
  float wrench[TOTAL_LOSS] = {};
  if (row < job.count) updateSplat(job, *job.view, row, (drawn >> lane()) & 1, wrench);
  if (drawn != 0) WarpAdder<TOTAL_LOSS>().add(totalsOfBlock(job), wrench);
}
