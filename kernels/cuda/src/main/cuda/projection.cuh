// From a splat to an ellipse on the screen, and the gradients back.
#pragma once
#include "state.cuh"

// Limited to what a float can square.
DEVICE float limitedExp(float x) { return exp2f(limited(x * LOG2_E, 40)); }

struct ShapeGradient {
  Vec3 position;
  float scale[3];
  Quaternion rotation;
  float opacity;

  // Of the centre, in pixels.
  float x, y;

  // About the camera's centre, in its frame.
  Vec3 torque;
};

struct Projection {
  Quaternion rotation;

  // The centre and the unit axes, in the camera's frame.
  Vec3 camera;
  Mat3 axes;

  float inverseZ, slopeX, slopeY, size[3];

  // The scaled axes on the screen, and the diagonal of their covariance.
  float screenX[3], screenY[3], xx, yy;

  // (1 - opacity) / opacity.
  float odds;
  Ellipse ellipse;

  DEVICE Projection(Splat splat, const Viewpoint& view) {
    const Lens& lens = view.photo.lens;
    camera = view.rotation * splat.vector(POSITION) + view.translation;
    inverseZ = camera.z > lens.near ? 1 / camera.z : 0;
    ellipse.x = camera.x * inverseZ * lens.fx + (lens.cx - 0.5f);
    ellipse.y = camera.y * inverseZ * lens.fy + (lens.cy - 0.5f);
    slopeX = limited(camera.x * inverseZ, SLOPE_LIMIT * lens.width / lens.fx);
    slopeY = limited(camera.y * inverseZ, SLOPE_LIMIT * lens.height / lens.fy);
    rotation = splat.rotation();
    axes = (view.turn * rotation).matrix();
#pragma unroll
    for (int k = 0; k < 3; k++) {
      Vec3 axis = axes.columns[k];
      size[k] = limitedExp(splat[SCALE + k]);
      screenX[k] = (axis.x - slopeX * axis.z) * size[k] * inverseZ * lens.fx;
      screenY[k] = (axis.y - slopeY * axis.z) * size[k] * inverseZ * lens.fy;
    }
    whiten();
    odds = limitedExp(-splat[OPACITY]);
    ellipse.level = view.levelShift - log2f(1 + odds);
  }

  // With L the whitening and M the second moments among the sums, the centre's gradient is
  // L' (hu, hv) / FALLOFF, and that of a screen axis m is L' M L m / FALLOFF^2.
  DEVICE ShapeGradient backward(const Sums& sums, const Viewpoint& view) const {
    const Lens& lens = view.photo.lens;
    float a = ellipse.a / FALLOFF, b = ellipse.b / FALLOFF, c = ellipse.c / FALLOFF;
    ShapeGradient d;
    d.x = a * sums.of[HU];
    d.y = b * sums.of[HU] + c * sums.of[HV];
    d.opacity = sums.of[H] * odds / (1 + odds);
    Vec3 torque = {};
    float dSlopeX = 0, dSlopeY = 0, dScales = 0;
#pragma unroll
    for (int k = 0; k < 3; k++) {
      float u = a * screenX[k] + b * screenY[k];
      float v = c * screenY[k];
      float du = sums.of[HUU] * u + sums.of[HUV] * v;
      float dv = sums.of[HUV] * u + sums.of[HVV] * v;
      d.scale[k] = u * du + v * dv;
      dScales += d.scale[k];
      float x = a * du * size[k] * inverseZ * lens.fx;
      float y = (b * du + c * dv) * size[k] * inverseZ * lens.fy;
      dSlopeX -= x * axes.columns[k].z;
      dSlopeY -= y * axes.columns[k].z;
      torque = torque + cross(axes.columns[k], {x, y, -x * slopeX - y * slopeY});
    }
    bool freeX = fabsf(camera.x * inverseZ) <= SLOPE_LIMIT * lens.width / lens.fx;
    bool freeY = fabsf(camera.y * inverseZ) <= SLOPE_LIMIT * lens.height / lens.fy;
    Vec3 force;
    force.x = (d.x * lens.fx + (freeX ? dSlopeX : 0)) * inverseZ;
    force.y = (d.y * lens.fy + (freeY ? dSlopeY : 0)) * inverseZ;
    // The screen axes go with size / z, so z's share of their gradient is that of the log scales.
    force.z = sums.of[D_DEPTH] - (dScales + force.x * camera.x + force.y * camera.y) * inverseZ;
    d.position = view.rotation.transposedTimes(force);
    d.rotation = rotation.gradient(view.rotation.transposedTimes(torque));
    d.torque = torque + cross(camera, force);
    return d;
  }

 private:
  // The determinant is a sum of squares: xx yy - xy^2 would cancel to nothing for a needle.
  DEVICE void whiten() {
    xx = yy = DILATION;
    float xy = 0, determinant = 0;
#pragma unroll
    for (int k = 0; k < 3; k++) {
      xx += screenX[k] * screenX[k];
      xy += screenX[k] * screenY[k];
      yy += screenY[k] * screenY[k];
      float area = screenX[k] * screenY[(k + 1) % 3] - screenY[k] * screenX[(k + 1) % 3];
      determinant += area * area;
    }
    determinant += (xx + yy - DILATION) * DILATION;
    ellipse.a = sqrtf(yy * FALLOFF / determinant);
    ellipse.b = -ellipse.a * xy / yy;
    ellipse.c = sqrtf(FALLOFF / yy);
  }
};
