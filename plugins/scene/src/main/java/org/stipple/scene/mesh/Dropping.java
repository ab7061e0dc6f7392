package org.stipple.scene.mesh;

import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Placed;
import org.stipple.scene.Pose;
import org.stipple.scene.Similarity;
import org.stipple.scene.view.Orbit;

/** Stands a mesh on a place. */
public final class Dropping {
  private Dropping() {}

  /**
   * The turn, in the world, that brings a mesh's own way up to another. One that lay on its side or
   * its head then faces a viewer who looks along {@code forward}.
   */
  public static Quaterniond standing(Placed placed, Vector3dc up, Vector3dc forward) {
    Vector3dc own = ((MeshLayer) placed.layer()).up();
    Vector3d now = own.rotate(placed.toWorld().rotation(), new Vector3d());
    Vector3d level = forward.fma(-forward.dot(up), up, new Vector3d());
    if (now.dot(up) > 0.5 || level.length() < 1e-3) {
      return new Quaterniond().rotationTo(now, up);
    }
    return Pose.lookingAt(new Vector3d(), level, up)
        .rotation()
        .conjugate(new Quaterniond())
        .mul(Pose.lookingAt(new Vector3d(), Orbit.frontOf(own), own).rotation())
        .mul(placed.toWorld().rotation().conjugate(new Quaterniond()));
  }

  /** The map, in the world, that turns it and then puts its foot on a place. */
  public static Similarity onto(Placed placed, Quaterniondc turn, Vector3dc up, Vector3dc place) {
    Similarity turning = Similarity.about(placed.middle(), 1, turn);
    return turning.then(
        Similarity.shift(
            foot(new Placed(placed.item(), placed.toWorld().then(turning)), up)
                .negate()
                .add(place)));
  }

  /** The place under its middle, at the height of its lowest vertex. */
  public static Vector3d foot(Placed placed, Vector3dc up) {
    Vector3d middle = placed.middle();
    Similarity toWorld = placed.toWorld();
    Vector3d inFile = toWorld.rotation().transformInverse(up, new Vector3d());
    double lowest =
        ((MeshLayer) placed.layer())
            .parts().stream()
                .mapToDouble(
                    part -> {
                      float[][] p = part.vertices().positions();
                      return toWorld.apply(part.vertices().origin()).sub(middle).dot(up)
                          + toWorld.scale()
                              * IntStream.range(0, p[0].length)
                                  .mapToDouble(row -> inFile.dot(p[0][row], p[1][row], p[2][row]))
                                  .min()
                                  .orElse(Double.POSITIVE_INFINITY);
                    })
                .min()
                .orElse(0);
    return middle.fma(lowest, up);
  }
}
