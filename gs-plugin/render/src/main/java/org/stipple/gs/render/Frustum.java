package org.stipple.gs.render;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector4f;

/** The optics' view of one node, in the frame of its splats. */
final class Frustum {
  /** Pixels by which any splat may be widened. */
  private static final float MARGIN = 2;

  private final Matrix4f toClip;
  private final Vector4f toDepth;
  private final float near;
  private final float across;
  private final float down;
  private final float reachAcross;
  private final float reachDown;
  private final float pixels;

  Frustum(Optics optics, Matrix4fc toView) {
    toClip = optics.projection().mul(toView, new Matrix4f());
    toDepth = toView.getRow(2, new Vector4f()).negate();
    near = optics.near();
    across = 1 + 2 * MARGIN / optics.width();
    down = 1 + 2 * MARGIN / optics.height();
    Vector3f scales = toView.getScale(new Vector3f());
    float scale = scales.get(scales.maxComponent());
    reachAcross =
        scale
            * Math.abs(optics.projection().m00())
            * (float) Math.hypot(1, optics.isPerspective() ? optics.slopeLimit().x() : 0);
    reachDown =
        scale
            * Math.abs(optics.projection().m11())
            * (float) Math.hypot(1, optics.isPerspective() ? optics.slopeLimit().y() : 0);
    pixels = scale * Math.abs(optics.projection().m00()) * optics.width() / 2;
  }

  float depth(float x, float y, float z) {
    return toDepth.x * x + toDepth.y * y + toDepth.z * z + toDepth.w;
  }

  /** Whether a splat that reaches so far may be seen. */
  boolean sees(float x, float y, float z, float reach) {
    return depth(x, y, z) > near && touches(x, y, z, reach);
  }

  /** Whether a ball may reach into the picture. */
  boolean touches(float x, float y, float z, float radius) {
    Matrix4f m = toClip;
    float w = w(x, y, z);
    return Math.abs(m.m00() * x + m.m10() * y + m.m20() * z + m.m30())
            < across * w + reachAcross * radius
        && Math.abs(m.m01() * x + m.m11() * y + m.m21() * z + m.m31())
            < down * w + reachDown * radius;
  }

  /** Pixels for a unit of length at a place; without end at the eye and behind it. */
  float magnification(float x, float y, float z) {
    return pixels / Math.max(1e-20f, w(x, y, z));
  }

  private float w(float x, float y, float z) {
    return toClip.m03() * x + toClip.m13() * y + toClip.m23() * z + toClip.m33();
  }
}
