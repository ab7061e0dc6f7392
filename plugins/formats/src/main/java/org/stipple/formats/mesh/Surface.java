package org.stipple.formats.mesh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/**
 * A file's vertices and polygons, checked, from which triangles are cut. A corner is one use of a
 * vertex by a polygon, and corners are counted through all polygons in order.
 */
public final class Surface {
  /** Whether two corners of one vertex agree in all else, such as their place in a texture. */
  public interface Alike {
    boolean test(int corner, int other);
  }

  /**
   * Triangles with vertices of their own.
   *
   * @param sources for each vertex, a corner that it was made for
   * @param triangles three vertices for each
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Piece(PointCloud vertices, int[] sources, int[] triangles) {}

  /** Bounds the search at the hub of a huge fan, at the price of some repeated vertices. */
  private static final int MAX_SEARCH = 16;

  private final Path file;
  private final PointCloud vertices;
  private final Column[] xyz;
  private final IntUnaryOperator start;

  /** Each corner's row of the vertices, or -1 if that was not finite. */
  private final int[] rows;

  /** While welding, one more than the newest vertex that was made from each row. */
  private int[] newest = new int[0];

  private int notFinite;
  private int tooShort;
  private int tooIntricate;

  /**
   * @param indices each corner's row of the table. The array is taken over
   * @param start a polygon's first corner, and for the one past the last the number of corners
   */
  public Surface(Table table, int[] indices, IntUnaryOperator start, Path file) throws IOException {
    this.file = file;
    this.start = start;
    checkIndices(indices, table.rows());
    vertices = Clouds.of(table, file, new ArrayList<>());
    xyz = PointLayer.XYZ.stream().map(vertices.table()::column).toArray(Column[]::new);
    rows = indices;
    if (vertices.count() < table.rows()) {
      int[] rowOfId = new int[table.rows()];
      Arrays.fill(rowOfId, -1);
      for (int row = 0; row < vertices.count(); row++) {
        rowOfId[(int) vertices.table().id(row)] = row;
      }
      Arrays.setAll(rows, corner -> rowOfId[rows[corner]]);
    }
  }

  public static void checkIndices(int[] indices, int vertices) throws IOException {
    for (int index : indices) {
      if (index < 0 || index >= vertices) {
        throw new IOException(
            "a face's vertex index, " + index + ", is out of range for " + vertices + " vertices");
      }
    }
  }

  /** Those with a finite position. */
  public PointCloud vertices() {
    return vertices;
  }

  /** Three rows of {@link #vertices} for each triangle of the first so many polygons. */
  public int[] triangles(int polygons, Progress progress) {
    int[] triangles = cut(IntStream.range(0, polygons).toArray(), progress);
    Arrays.setAll(triangles, k -> rows[triangles[k]]);
    return triangles;
  }

  /** Some polygons, with a vertex for each set of alike corners. */
  public Piece piece(int[] polygons, Alike alike, Progress progress) {
    int[] triangles = cut(polygons, progress);
    newest = newest.length == 0 ? new int[vertices.count()] : newest;
    int[] sources = new int[triangles.length];
    int[] older = new int[triangles.length];
    int count = 0;
    for (int k = 0; k < triangles.length; k++) {
      int corner = triangles[k];
      int found = newest[rows[corner]] - 1;
      for (int tries = 1; found >= 0 && !alike.test(corner, sources[found]); tries++) {
        found = tries < MAX_SEARCH ? older[found] - 1 : -1;
      }
      if (found < 0) {
        found = count++;
        sources[found] = corner;
        older[found] = newest[rows[corner]];
        newest[rows[corner]] = count;
      }
      triangles[k] = found;
    }
    int[] used = Arrays.stream(sources, 0, count).map(corner -> rows[corner]).toArray();
    Arrays.stream(used).forEach(row -> newest[row] = 0);
    return new Piece(
        vertices.withTable(vertices.table().gather(used)),
        Arrays.copyOf(sources, count),
        triangles);
  }

  /** Warns of what the cutting so far has left out. */
  public void report(List<Note> notes) {
    warn(notes, notFinite, "triangles left out, since a vertex is not finite");
    warn(notes, tooShort, "faces left out, since they have fewer than 3 corners");
    warn(notes, tooIntricate, "concave faces that have too many corners to be filled exactly");
  }

  private void warn(List<Note> notes, int count, String what) {
    if (count > 0) {
      notes.add(Note.warning(file + ": " + what + ": " + count));
    }
  }

  /** Three corners for each triangle. */
  private int[] cut(int[] polygons, Progress progress) {
    IntStream.Builder triangles = IntStream.builder();
    for (int k = 0; k < polygons.length; k++) {
      int first = start.applyAsInt(polygons[k]);
      int corners = start.applyAsInt(polygons[k] + 1) - first;
      if (k % 8192 == 0 || corners > 256) {
        progress.advance("Making triangles", (double) k / polygons.length);
      }
      if (corners < 3) {
        tooShort++;
      } else if (corners == 3) {
        add(triangles, first, first + 1, first + 2);
      } else if (!new EarClipping(corners, corner -> position(rows[first + corner]))
          .cut((a, b, c) -> add(triangles, first + a, first + b, first + c))) {
        tooIntricate++;
      }
    }
    return triangles.build().toArray();
  }

  private void add(IntStream.Builder triangles, int a, int b, int c) {
    if (rows[a] < 0 || rows[b] < 0 || rows[c] < 0) {
      notFinite++;
    } else {
      triangles.add(a).add(b).add(c);
    }
  }

  private Vector3d position(int row) {
    return row < 0
        ? new Vector3d(Double.NaN)
        : new Vector3d(xyz[0].get(row), xyz[1].get(row), xyz[2].get(row));
  }
}
