package org.stipple.scene.mesh;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.scene.Placed;
import org.stipple.scene.Similarity;

/** A length in which a model may have been made. The world is taken to be in metres. */
public enum Unit {
  METRES(1),
  CENTIMETRES(0.01),
  MILLIMETRES(0.001),
  INCHES(0.0254),
  FEET(0.3048);

  private final double metres;

  Unit(double metres) {
    this.metres = metres;
  }

  /** That which a layer's scale amounts to, if any. */
  public static Optional<Unit> of(Similarity toWorld) {
    return Arrays.stream(values())
        .filter(unit -> Math.abs(toWorld.scale() / unit.metres - 1) < 1e-9)
        .findFirst();
  }

  /** The change in the world that gives a mesh this unit, and leaves it standing where it is. */
  public Similarity resize(Placed placed) {
    Vector3d up =
        ((MeshLayer) placed.layer()).up().rotate(placed.toWorld().rotation(), new Vector3d());
    return Similarity.about(
        Dropping.foot(placed, up), metres / placed.toWorld().scale(), new Quaterniond());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
