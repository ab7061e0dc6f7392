package org.stipple.scene.view;

import org.joml.Vector3d;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;
import org.stipple.scene.select.Eye;

/**
 * Where the camera is at a moment of a film.
 *
 * @param focal the focal length, in units of the picture's shorter side
 * @param focus the distance of what it looks at, about which it swings on the way to the next
 */
public record Keyframe(
    double seconds, Pose pose, double focal, double focus, boolean orthographic) {
  public static Keyframe of(double seconds, Eye eye) {
    Camera camera = eye.camera();
    return new Keyframe(
        seconds,
        camera.pose(),
        camera.fy() / Math.min(camera.width(), camera.height()),
        eye.focus(),
        eye.orthographic());
  }

  public Keyframe at(double nextSeconds) {
    return new Keyframe(nextSeconds, pose, focal, focus, orthographic);
  }

  public Eye eye(int width, int height) {
    double pixels = focal * Math.min(width, height);
    return new Eye(
        new Camera(width, height, pixels, pixels, width / 2.0, height / 2.0, pose),
        focus,
        orthographic);
  }

  public Vector3d target() {
    return pose.centre().fma(focus, pose.forward());
  }
}
