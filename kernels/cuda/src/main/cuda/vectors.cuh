// Vectors of three floats, and quaternions.
#pragma once
#include "constants.cuh"

struct Vec3 {
  float x, y, z;
};

DEVICE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
DEVICE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
DEVICE Vec3 operator*(Vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }
DEVICE float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

DEVICE Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Finite for a vector of zeros.
DEVICE float inverseLength(Vec3 a) { return rsqrtf(dot(a, a) + 1e-30f); }
DEVICE Vec3 normalise(Vec3 a) { return a * inverseLength(a); }

// Unlike fminf and fmaxf, this keeps a NaN.
DEVICE float limited(float x, float limit) { return x > limit ? limit : x < -limit ? -limit : x; }

DEVICE float finiteOrZero(float x) { return fabsf(x) < 1e18f ? x : 0; }
DEVICE float sign(float x) { return x > 0 ? 1.f : x < 0 ? -1.f : 0.f; }

struct Mat3 {
  Vec3 columns[3];

  DEVICE Vec3 operator*(Vec3 a) const {
    return columns[0] * a.x + columns[1] * a.y + columns[2] * a.z;
  }

  DEVICE Vec3 transposedTimes(Vec3 a) const {
    return {dot(columns[0], a), dot(columns[1], a), dot(columns[2], a)};
  }
};

// Of any length.
struct Quaternion {
  float w;
  Vec3 v;

  DEVICE Quaternion operator*(Quaternion b) const {
    return {w * b.w - dot(v, b.v), b.v * w + v * b.w + cross(v, b.v)};
  }

  DEVICE float twoOverSquaredLength() const { return 2 / (w * w + dot(v, v) + 1e-30f); }

  DEVICE Mat3 matrix() const {
    Vec3 s = v * twoOverSquaredLength();
    return {{{1 - s.y * v.y - s.z * v.z, s.x * v.y + s.z * w, s.x * v.z - s.y * w},
             {s.x * v.y - s.z * w, 1 - s.x * v.x - s.z * v.z, s.y * v.z + s.x * w},
             {s.x * v.z + s.y * w, s.y * v.z - s.x * w, 1 - s.x * v.x - s.y * v.y}}};
  }

  // The gradient by the four components, from that by a small turn after this one.
  DEVICE Quaternion gradient(Vec3 torque) const {
    return Quaternion{0, torque * twoOverSquaredLength()} * *this;
  }
};
