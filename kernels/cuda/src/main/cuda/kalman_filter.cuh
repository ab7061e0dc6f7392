// BA-GS's adaptive Kalman filter on a position. The observation is the move that Adam proposes,
// seen along unit vectors with the same noise, so observing them in turn equals the matrix form.
#pragma once
#include "state.cuh"

struct KalmanFilter {
  // The symmetric covariance P, in the order of its slots.
  float xx, yy, zz, xy, xz, yz;
  float noise;

  DEVICE explicit KalmanFilter(Splat s)
      : xx(s.slot(COVARIANCE)),
        yy(s.slot(COVARIANCE + 1)),
        zz(s.slot(COVARIANCE + 2)),
        xy(s.slot(COVARIANCE + 3)),
        xz(s.slot(COVARIANCE + 4)),
        yz(s.slot(COVARIANCE + 5)),
        noise(s.slot(NOISE)) {}

  DEVICE void inflate(float variance) {
    xx += variance;
    yy += variance;
    zz += variance;
  }

  // Returns the move. It is seen across the view's ray, and along it too when there is a depth
  // loss.
  DEVICE Vec3 correct(Vec3 proposal, Vec3 position, const Viewpoint& view) {
    // This share of the trace outweighs a float's rounding, so P stays positive definite.
    constexpr float ROUNDING_MARGIN = 5e-7f;
    Vec3 ray = normalise(position - view.eye);
    // The camera's y axis is never along the ray to a splat in front of it.
    Vec3 across = normalise(cross(view.rotation.transposedTimes({0, 1, 0}), ray));
    Vec3 move = observe(across, proposal);
    move = move + observe(cross(ray, across), proposal - move);
    if (view.photo.z != nullptr) move = move + observe(ray, proposal - move);
    inflate((xx + yy + zz) * ROUNDING_MARGIN);
    return move;
  }

  DEVICE void store(Splat s) const {
    float elements[] = {xx, yy, zz, xy, xz, yz};
#pragma unroll
    for (int k = 0; k < 6; k++) s.slot(COVARIANCE + k) = elements[k];
  }

 private:
  DEVICE Vec3 observe(Vec3 h, Vec3 proposal) {
    Vec3 spread = {dot({xx, xy, xz}, h), dot({xy, yy, yz}, h), dot({xz, yz, zz}, h)};
    Vec3 gain = spread * (1 / (dot(h, spread) + noise));
    xx -= gain.x * spread.x;
    yy -= gain.y * spread.y;
    zz -= gain.z * spread.z;
    xy -= gain.x * spread.y;
    xz -= gain.x * spread.z;
    yz -= gain.y * spread.z;
    return gain * dot(h, proposal);
  }
};
