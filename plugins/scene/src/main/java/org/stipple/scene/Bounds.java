package org.stipple.scene;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A box along the axes. */
public record Bounds(Vector3dc min, Vector3dc max) {
  public Vector3d centre() {
    return min.lerp(max, 0.5, new Vector3d());
  }

  public double diagonal() {
    return min.distance(max);
  }

  public Bounds union(Bounds other) {
    return new Bounds(min.min(other.min, new Vector3d()), max.max(other.max, new Vector3d()));
  }
}
