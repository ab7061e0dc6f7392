package org.stipple.scene.geometry;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.function.IntPredicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.KdTree;
import org.stipple.scene.Neighbours;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** A layer's positions with a tree of them. Any number of threads may use it. */
public final class Neighbourhood {

  private record Kept(List<Column> columns, Neighbourhood neighbourhood) {}

  /** One tool after another works on the same points. */
  private static volatile SoftReference<@Nullable Kept> last = new SoftReference<>(null);

  private final float[][] positions;
  private final KdTree tree;

  /** The positions go {@code [axis][row]}, and must not change afterwards. */
  public Neighbourhood(float[][] positions) {
    this.positions = positions;
    tree = new KdTree(positions);
  }

  public static Neighbourhood of(PointLayer layer) {
    List<Column> columns = PointLayer.XYZ.stream().map(layer.table()::column).toList();
    Kept kept = last.get();
    if (kept == null || !kept.columns.equals(columns)) {
      kept = new Kept(columns, new Neighbourhood(layer.positions()));
      last = new SoftReference<>(kept);
    }
    return kept.neighbourhood;
  }

  public int count() {
    return positions[0].length;
  }

  public Vector3d position(int row) {
    return new Vector3d(positions[0][row], positions[1][row], positions[2][row]);
  }

  /** Fills {@code near} with the rows nearest to one, and returns it. */
  public Neighbours find(int row, Neighbours near) {
    tree.nearest(positions[0][row], positions[1][row], positions[2][row], near);
    return near;
  }

  public Neighbours find(Vector3dc place, Neighbours near) {
    tree.nearest((float) place.x(), (float) place.y(), (float) place.z(), near);
    return near;
  }

  /** Visits the rows that pass a test, on several threads. */
  public void forEach(
      IntPredicate wanted, int neighbours, String activity, Progress progress, KdTree.Visit visit) {
    tree.forEach(wanted, neighbours, activity, progress, visit);
  }

  /** The shape of some neighbours. */
  public Patch patch(Neighbours near) {
    return Patch.of(positions, near);
  }
}
