package org.stipple.scene;

import org.joml.Vector3dc;

/**
 * The extent of rows that are soft and have a size. Lengths and places are those of the layer's
 * columns.
 */
public interface Blobs {
  /** The standard deviation along a row's longest axis. */
  float reach(int row);

  /** That of a ball which covers about as much. */
  float radius(int row);

  float opacity(int row);

  /** How opaque a row is along a line. */
  double alpha(int row, Vector3dc from, Vector3dc direction);

  /** Where along a line a row is densest, in lengths of the direction. */
  double densest(int row, Vector3dc from, Vector3dc direction);
}
