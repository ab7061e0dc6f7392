package org.stipple.scene.geometry;

import java.lang.ref.SoftReference;
import java.util.Arrays;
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

  /** One tool after another works on the same points. */
  private static volatile SoftReference<@Nullable Neighbourhood> last = new SoftReference<>(null);

  private final List<Column> xyz;
  private final KdTree tree;

  /** The positions go {@code [axis][row]}. */
  public Neighbourhood(float[][] positions) {
    this(Arrays.stream(positions).map(Column::of).toList());
  }

  private Neighbourhood(List<Column> xyz) {
    this.xyz = xyz;
    tree = new KdTree(xyz);
  }

  public static Neighbourhood of(PointLayer layer) {
    List<Column> xyz = PointLayer.XYZ.stream().map(layer.table()::column).toList();
    Neighbourhood kept = last.get();
    if (kept == null || !kept.xyz.equals(xyz)) {
      kept = new Neighbourhood(xyz);
      last = new SoftReference<>(kept);
    }
    return kept;
  }

  public int count() {
    return xyz.getFirst().size();
  }

  public Vector3d position(int row) {
    return new Vector3d(xyz.get(0).get(row), xyz.get(1).get(row), xyz.get(2).get(row));
  }

  /** Fills {@code near} with the rows nearest to one, and returns it. */
  public Neighbours find(int row, Neighbours near) {
    return find(position(row), near);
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
}
