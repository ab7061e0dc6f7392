package org.stipple.scene.view;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Setting;

/** The light on meshes. Points and splats have their own. */
public record Lighting(
    @Setting(
            value = "Degrees to the right of the front view that the sun stands.",
            min = -180,
            max = 180)
        double sunDirection,
    @Setting(value = "Degrees above the horizon.", min = -90, max = 90) double sunHeight,
    @Setting(value = "The sun's strength. At 1, what faces it has its own colour.", max = 3)
        double sun,
    @Setting(value = "Towards red, or below 0 towards blue.", min = -1, max = 1) double sunWarmth,
    @Setting(value = "The strength of the light from all sides.", max = 3) double ambient,
    @Setting(value = "Towards red, or below 0 towards blue.", min = -1, max = 1)
        double ambientWarmth) {
  public static final Lighting DEFAULT = new Lighting(-35, 45, 0.7, 0, 0.4, 0);

  public Vector3d toSun(Vector3dc up) {
    return Orbit.frontOf(up)
        .negate()
        .rotateAxis(Math.toRadians(sunDirection), up.x(), up.y(), up.z())
        .mul(Math.cos(Math.toRadians(sunHeight)))
        .fma(Math.sin(Math.toRadians(sunHeight)), up);
  }

  /** In linear light. */
  public Vector3d sunColour() {
    return colour(sun, sunWarmth);
  }

  public Vector3d ambientColour() {
    return colour(ambient, ambientWarmth);
  }

  private static Vector3d colour(double strength, double warmth) {
    return new Vector3d(Math.pow(2, warmth / 2), 1, Math.pow(2, -warmth)).mul(strength);
  }
}
