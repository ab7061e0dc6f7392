package org.stipple.gs.stereo;

import org.joml.Matrix4d;
import org.stipple.scene.Camera;

/** Carries places of one photo into another, and holds the latest result. For one thread. */
final class Warp {
  final Sight target;

  /** Where the place lies in the other photo, and its nearness there. */
  float u;

  float v;
  float nearness;

  /** After {@link #slant}: how u and v change with a step right, and with a step down. */
  float rightU;

  float rightV;
  float downU;
  float downV;

  /** Three rows, which take {@code (u, v, 1, nearness)} to the other photo's homogeneous pixel. */
  private final float[] m = new float[12];

  private float inverseZ;

  Warp(Sight from, Sight target) {
    this.target = target;
    Matrix4d map =
        intrinsics(target.camera)
            .mul(target.camera.pose().matrix())
            .mul(from.camera.pose().matrix().invert())
            .mul(intrinsics(from.camera).invert());
    for (int k = 0; k < m.length; k++) {
      m[k] = (float) map.getRowColumn(k / 4, k % 4);
    }
  }

  /** Returns the other photo's cell, or -1 if it does not show the point. */
  int carry(float fromU, float fromV, float fromNearness) {
    inverseZ = 1 / (m[8] * fromU + m[9] * fromV + m[10] + m[11] * fromNearness);
    u = (m[0] * fromU + m[1] * fromV + m[2] + m[3] * fromNearness) * inverseZ;
    v = (m[4] * fromU + m[5] * fromV + m[6] + m[7] * fromNearness) * inverseZ;
    nearness = fromNearness * inverseZ;
    return inverseZ > 0 ? target.cellAt(u, v) : -1;
  }

  /** How many pixels the latest place moves for a unit of nearness. */
  float parallax() {
    float x = m[3] - u * m[11];
    float y = m[7] - v * m[11];
    return (float) Math.sqrt(x * x + y * y) * inverseZ;
  }

  /** Works out how a plane, with these changes of nearness for a pixel, is stretched there. */
  void slant(float across, float down) {
    float rightZ = m[8] + m[11] * across;
    float downZ = m[9] + m[11] * down;
    rightU = (m[0] + m[3] * across - u * rightZ) * inverseZ;
    rightV = (m[4] + m[7] * across - v * rightZ) * inverseZ;
    downU = (m[1] + m[3] * down - u * downZ) * inverseZ;
    downV = (m[5] + m[7] * down - v * downZ) * inverseZ;
  }

  private static Matrix4d intrinsics(Camera camera) {
    return new Matrix4d().m00(camera.fx()).m11(camera.fy()).m20(camera.cx()).m21(camera.cy());
  }
}
