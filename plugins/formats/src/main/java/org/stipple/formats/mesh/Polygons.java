package org.stipple.formats.mesh;

import java.io.IOException;
import java.util.function.IntUnaryOperator;

/**
 * A file's faces. A corner is one use of a vertex by a polygon, and corners are counted through all
 * polygons in order.
 *
 * @param corners each corner's vertex
 * @param starts a polygon's first corner, and for the one past the last the number of corners
 */
public record Polygons(Numbers corners, int count, IntUnaryOperator starts) {
  public static Polygons triangles(Numbers corners) {
    return new Polygons(corners, corners.size() / 3, polygon -> 3 * polygon);
  }

  /** Gives an index back, if it is one of so many vertices'. */
  public static int checked(double index, int vertices) throws IOException {
    if (!(index >= 0 && index < vertices && index == (int) index)) {
      throw new IOException(
          "a face's vertex index, "
              + (index == Math.rint(index) ? Long.toString((long) index) : Double.toString(index))
              + ", is out of range for "
              + vertices
              + " vertices");
    }
    return (int) index;
  }

  public int start(int polygon) {
    return starts.applyAsInt(polygon);
  }
}
