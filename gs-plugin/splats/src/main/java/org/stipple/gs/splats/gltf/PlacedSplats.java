package org.stipple.gs.splats.gltf;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.formats.gltf.Accessor;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.SplatBuilder;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.Srgb;

/** Fills one layer with primitive after primitive, each where its node puts it. */
final class PlacedSplats {
  private final Column.Builder[] xyz;
  private final Column.Builder[] scale;
  private final Column.Builder[] rotation;
  private final Column.Builder opacity;

  /** Red, green and blue of each coefficient in turn. */
  private final Column.Builder[] harmonics;

  private final int degree;
  private int filled;

  PlacedSplats(SplatBuilder builder) {
    degree = builder.degree();
    // Columns keep the order in which they are first asked for.
    var _ = builder.columns(SplatLayer.columnNames(degree));
    xyz = builder.columns(PointLayer.XYZ);
    scale = builder.columns(SplatLayer.SCALE);
    rotation = builder.columns(SplatLayer.ROTATION);
    opacity = builder.column(SplatLayer.OPACITY);
    harmonics =
        IntStream.range(0, 3 + 3 * Harmonics.restCount(degree))
            .mapToObj(k -> builder.column(SplatLayer.harmonicName(degree, k / 3, k % 3)))
            .toArray(Column.Builder[]::new);
  }

  int filled() {
    return filled;
  }

  /** {@code linear} says that its colours are linear light. */
  void add(SplatPrimitive splats, Matrix4dc matrix, boolean linear, Progress progress) {
    NodeMap map = new NodeMap(matrix, splats.degree());
    Parallel.forBlocks(
        splats.count(),
        "Reading",
        progress,
        (from, to) -> {
          shapes(splats, matrix, map, from, to);
          colours(splats.harmonics(), map, linear, from, to);
        });
    filled += splats.count();
  }

  private void shapes(SplatPrimitive splats, Matrix4dc matrix, NodeMap map, int from, int to) {
    Accessor centres = splats.positions();
    Accessor turns = splats.rotations();
    Vector3d centre = new Vector3d();
    Vector3d size = new Vector3d();
    Quaterniond turn = new Quaterniond();
    for (int row = from, next = filled + from; row < to; row++, next++) {
      matrix.transformPosition(
          centres.get(row, 0), centres.get(row, 1), centres.get(row, 2), centre);
      size.set(splats.logScale(row, 0), splats.logScale(row, 1), splats.logScale(row, 2));
      turn.set(turns.get(row, 0), turns.get(row, 1), turns.get(row, 2), turns.get(row, 3));
      map.reshape(turn.lengthSquared() == 0 ? turn.identity() : turn, size);
      for (int axis = 0; axis < 3; axis++) {
        xyz[axis].set(next, centre.get(axis));
        scale[axis].set(next, size.get(axis));
      }
      rotation[0].set(next, turn.w);
      rotation[1].set(next, turn.x);
      rotation[2].set(next, turn.y);
      rotation[3].set(next, turn.z);
      opacity.set(next, splats.opacities().get(row, 0));
    }
  }

  private void colours(List<Accessor> stored, NodeMap map, boolean linear, int from, int to) {
    double[] values = new double[Math.min(stored.size(), 1 + Harmonics.restCount(degree))];
    for (int row = from; row < to; row++) {
      for (int channel = 0; channel < 3; channel++) {
        for (int k = 0; k < values.length; k++) {
          values[k] = stored.get(k).get(row, channel);
        }
        if (linear) {
          toSrgb(values);
        }
        for (int k = 0; k < values.length; k++) {
          harmonics[3 * k + channel].set(filled + row, map.turned(values, k));
        }
      }
    }
  }

  /**
   * The base colour is converted exactly. What varies with the view is scaled by the curve's slope
   * over the range in which it typically varies.
   */
  private static void toSrgb(double[] channel) {
    double light = Harmonics.toColour(channel[0]);
    double power = 0;
    for (int k = 1; k < channel.length; k++) {
      power += channel[k] * channel[k];
    }
    double swing = Harmonics.C0 * Math.sqrt(power);
    double rise =
        Srgb.fromLinear(Math.max(0, light + swing)) - Srgb.fromLinear(Math.max(0, light - swing));
    channel[0] = Harmonics.fromColour(Srgb.fromLinear(light));
    for (int k = 1; k < channel.length && swing > 0; k++) {
      channel[k] *= rise / (2 * swing);
    }
  }
}
