// The basis of the spherical harmonics, for plain numbers and for those that carry a derivative.
#pragma once
#include "vectors.cuh"

struct Dual {
  float value;
  Vec3 slope;
};

DEVICE Dual operator*(Dual a, Dual b) {
  return {a.value * b.value, a.slope * b.value + b.slope * a.value};
}

DEVICE Dual operator*(Dual a, float b) { return {a.value * b, a.slope * b}; }
DEVICE Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.slope - b.slope}; }
DEVICE Dual operator-(Dual a, float b) { return {a.value - b, a.slope}; }

constexpr float CONSTANT_BASIS = 0.28209478f;

// Calls visit(coefficient, basis) for each function above degree 0, at a unit direction.
template <class T, class Visit>
DEVICE void forEachHarmonic(int degree, T x, T y, T z, Visit visit) {
  if (degree < 1) return;
  visit(1, y * -0.48860252f);
  visit(2, z * 0.48860252f);
  visit(3, x * -0.48860252f);
  if (degree < 2) return;
  T xx = x * x, yy = y * y, zz = z * z, xy = x * y;
  visit(4, xy * 1.0925484f);
  visit(5, y * z * -1.0925484f);
  visit(6, (zz * 3.f - 1.f) * 0.31539157f);
  visit(7, x * z * -1.0925484f);
  visit(8, (xx - yy) * 0.54627424f);
  if (degree < 3) return;
  visit(9, y * (xx * 3.f - yy) * -0.5900436f);
  visit(10, xy * z * 2.8906114f);
  visit(11, y * (zz * 5.f - 1.f) * -0.4570458f);
  visit(12, z * (zz * 5.f - 3.f) * 0.37317634f);
  visit(13, x * (zz * 5.f - 1.f) * -0.4570458f);
  visit(14, z * (xx - yy) * 1.4453057f);
  visit(15, x * (xx - yy * 3.f) * -0.5900436f);
}
