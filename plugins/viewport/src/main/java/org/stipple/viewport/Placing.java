package org.stipple.viewport;

import com.jme3.math.Matrix4f;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;

/**
 * Puts drawings and the camera into the engine's frame, whose origin is the eye, so that floats
 * stay exact far out.
 */
final class Placing {
  private static final float DEPTH_RANGE = 1e7f;

  private Placing() {}

  static void place(Drawing drawing, Similarity toWorld, Vector3dc eye) {
    drawing.spatial().setLocalTranslation(vector(toWorld.apply(drawing.origin()).sub(eye)));
    drawing.spatial().setLocalRotation(quaternion(toWorld.rotation()));
    drawing.spatial().setLocalScale((float) toWorld.scale());
  }

  /** The engine's camera has x left and y up, which is ours turned half about z. */
  static void aim(com.jme3.renderer.Camera view, Eye eye) {
    Camera camera = eye.camera();
    double near = eye.near();
    view.setParallelProjection(eye.orthographic());
    view.resize(camera.width(), camera.height(), false);
    view.setRotation(
        quaternion(camera.pose().rotation().conjugate(new Quaterniond()).rotateZ(Math.PI)));
    double x = eye.pixelSize(near);
    double y = x * camera.fx() / camera.fy();
    view.setFrustum(
        (float) near,
        (float) near * (eye.orthographic() ? -1 : DEPTH_RANGE),
        (float) (-camera.cx() * x),
        (float) ((camera.width() - camera.cx()) * x),
        (float) (camera.cy() * y),
        (float) ((camera.cy() - camera.height()) * y));
  }

  /** The depth that a value of the depth buffer stands for, or 0 where nothing was drawn. */
  static double depth(com.jme3.renderer.Camera view, double value) {
    Matrix4f projection = view.getProjectionMatrix();
    double z = 2 * value - 1;
    return value == 1
        ? 0
        : (projection.m23 - z * projection.m33) / (projection.m22 - z * projection.m32);
  }

  static Vector3f vector(Vector3dc vector) {
    return new Vector3f((float) vector.x(), (float) vector.y(), (float) vector.z());
  }

  private static Quaternion quaternion(Quaterniondc q) {
    return new Quaternion((float) q.x(), (float) q.y(), (float) q.z(), (float) q.w());
  }
}
