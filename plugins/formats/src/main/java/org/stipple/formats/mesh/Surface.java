package org.stipple.formats.mesh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/**
 * A file's vertices and polygons, checked. Triangles are cut from them once, since the polygons are
 * forgotten as the triangles grow.
 */
public final class Surface {
  /** Takes three corners of a polygon. */
  interface Triangles {
    void add(int polygon, int a, int b, int c) throws IOException;
  }

  /** The search for ears grows with the square of a polygon's corners, so a file has a ration. */
  private static final long FIRST_TESTS = 200_000_000;

  private static final int TESTS_A_CORNER = 100;

  private final Path file;
  private final List<Note> notes;
  private final PointCloud vertices;
  private final Column[] xyz;
  private final Polygons polygons;

  /** The row of each of the file's vertices, or -1 if it is not finite. Empty if all are. */
  private final int[] rowOfId;

  private int notFinite;

  /**
   * @param points the file's vertices, whose ids are their numbers there. Those that are not finite
   *     may have been dropped
   * @param inFile how many the file has
   */
  public Surface(PointCloud points, int inFile, Polygons polygons, Path file, List<Note> notes)
      throws IOException {
    this.file = file;
    this.notes = notes;
    this.polygons = polygons;
    for (int corner = 0; corner < polygons.corners().size(); corner++) {
      Polygons.checked(polygons.corners().get(corner), inFile);
    }
    IntPredicate finite = points.finiteIn(PointLayer.XYZ);
    vertices =
        IntStream.range(0, points.count()).parallel().allMatch(finite)
            ? points
            : points.withTable(points.table().keep(finite));
    xyz = PointLayer.XYZ.stream().map(vertices.table()::column).toArray(Column[]::new);
    rowOfId = new int[vertices.count() < inFile ? inFile : 0];
    Arrays.fill(rowOfId, -1);
    for (int row = 0; row < vertices.count() && rowOfId.length > 0; row++) {
      rowOfId[(int) vertices.table().id(row)] = row;
    }
  }

  /** Those with a finite position. */
  public PointCloud vertices() {
    return vertices;
  }

  /** Three rows of {@link #vertices} for each triangle. */
  public Column triangles(Progress progress) throws IOException {
    if (rowOfId.length == 0
        && IntStream.rangeClosed(0, polygons.count()).allMatch(k -> polygons.start(k) == 3L * k)) {
      progress.advance("Making triangles", 0);
      return polygons.corners().drain(ScalarType.INT32);
    }
    Numbers rows = new Numbers();
    cut((_, a, b, c) -> rows.add(row(a)).add(row(b)).add(row(c)), _ -> {}, progress);
    return rows.drain(ScalarType.INT32);
  }

  /** A corner's row of the vertices, or -1 if that was not finite. */
  int row(int corner) {
    int id = polygons.corners().getInt(corner);
    return rowOfId.length == 0 ? id : rowOfId[id];
  }

  /**
   * Warns of what it leaves out.
   *
   * @param reached is told of a polygon now and then, when all before it are done with
   */
  void cut(Triangles triangles, IntConsumer reached, Progress progress) throws IOException {
    int tooShort = 0;
    int tooIntricate = 0;
    long tests = FIRST_TESTS;
    for (int k = 0; k < polygons.count(); k++) {
      int polygon = k;
      int first = polygons.start(k);
      int corners = polygons.start(k + 1) - first;
      if (k % 8192 == 0 || corners > 256) {
        progress.advance("Making triangles", (double) k / polygons.count());
        polygons.corners().forgetBefore(first);
        reached.accept(k);
      }
      if (corners < 3) {
        tooShort++;
      } else if (corners == 3) {
        add(triangles, k, first, first + 1, first + 2);
      } else {
        tests =
            new EarClipping(corners, corner -> position(row(first + corner)))
                .cut(
                    (a, b, c) -> add(triangles, polygon, first + a, first + b, first + c),
                    Math.max(0, tests) + (long) TESTS_A_CORNER * corners);
        tooIntricate += tests < 0 ? 1 : 0;
      }
    }
    warn(notFinite, "triangles left out, since a vertex is not finite");
    warn(tooShort, "faces left out, since they have fewer than 3 corners");
    warn(tooIntricate, "concave faces that have too many corners to be filled exactly");
  }

  private void warn(int count, String what) {
    if (count > 0) {
      notes.add(Note.warning(file + ": " + what + ": " + count));
    }
  }

  private void add(Triangles triangles, int polygon, int a, int b, int c) throws IOException {
    if (rowOfId.length > 0 && (row(a) < 0 || row(b) < 0 || row(c) < 0)) {
      notFinite++;
    } else {
      triangles.add(polygon, a, b, c);
    }
  }

  private Vector3d position(int row) {
    return row < 0
        ? new Vector3d(Double.NaN)
        : new Vector3d(xyz[0].get(row), xyz[1].get(row), xyz[2].get(row));
  }
}
