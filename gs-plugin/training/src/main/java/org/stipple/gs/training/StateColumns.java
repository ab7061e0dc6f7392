package org.stipple.gs.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Layout;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;
import org.stipple.scene.geometry.Registration;

/**
 * The optimiser's state as working columns of the splats, so that every edit and every undo keeps
 * it in step.
 */
public final class StateColumns {
  /**
   * The root of the mean of P's diagonal, over that of R0: 1 at the start, and greater where photos
   * say little.
   */
  public static final String UNCERTAINTY = "uncertainty";

  private static final String NOISE = "_noise";

  /** The planes after the moments. Projects have these names. */
  private static final List<String> OTHERS =
      List.of(
          "_position_rate",
          "_gradient_sum",
          "_draw_count",
          NOISE,
          "_p_xx",
          "_p_yy",
          "_p_zz",
          "_p_xy",
          "_p_xz",
          "_p_yz");

  private StateColumns() {}

  /** A splat's Kalman covariance P over R0, if it has one. */
  public static Optional<Matrix3d> covariance(Table table, int row) {
    if (!table.has(NOISE) || table.column(NOISE).get(row) == 0) {
      return Optional.empty();
    }
    Layout layout = new Layout(0, true);
    Matrix3d p = new Matrix3d();
    for (int k = 0; k < 9; k++) {
      p.set(
          k / 3,
          k % 3,
          table.column(name(layout, layout.covariance(k / 3, k % 3))).get(row) / Schedule.NOISE);
    }
    return Optional.of(p);
  }

  /**
   * P over R0 for a point that has not been trained, after one look along each of some unit rays.
   */
  public static Matrix3d covariance(List<Vector3d> rays, double noise) {
    Matrix3d information = new Matrix3d().scaling(1 + rays.size() * Schedule.NOISE / noise);
    rays.forEach(
        ray ->
            Registration.addOuter(
                information, ray, ray.mul(-Schedule.NOISE / noise, new Vector3d())));
    return information.invert();
  }

  /** The host's traits, and every plane but the parameters. */
  static Table of(Checkpoint state, Layout layout) {
    Table table = state.traits();
    List<String> names = new ArrayList<>(List.of(UNCERTAINTY));
    for (int plane = layout.parameters(); plane < layout.planes(); plane++) {
      names.add(name(layout, plane));
      table = table.with(names.getLast(), Column.of(state.planes().get(plane)));
    }
    List<float[]> diagonal =
        state.planes().subList(layout.covariance(0, 0), layout.covariance(2, 2) + 1);
    return table
        .with(
            UNCERTAINTY,
            Column.of(
                ScalarType.FLOAT32,
                table.rows(),
                row ->
                    Math.sqrt(
                        (diagonal.get(0)[row] + diagonal.get(1)[row] + diagonal.get(2)[row])
                            / 3
                            / Schedule.NOISE)))
        .asWorking(names);
  }

  /** The shell that the run's end added goes. Splats that were merged in start as new ones do. */
  static Checkpoint checkpoint(SplatLayer edited, Run run, Layout layout) {
    Column noise =
        edited.table().columns().getOrDefault(NOISE, Column.of(new float[edited.count()]));
    Column shell = edited.table().columns().get(ShellMark.COLUMN);
    SplatLayer splats =
        ExactColumns.restore(
            edited.withTable(
                edited
                    .table()
                    .keep(row -> noise.get(row) > 0 || shell == null || shell.get(row) == 0)),
            run.toCapture());
    Table table = splats.table().continuingFrom(run.nextId());
    if (table.rows() == 0) {
      throw new StippleException("There are no splats left to train.");
    }
    List<String> parameters = Transfer.planeNames(splats.shDegree());
    List<float[]> planes =
        IntStream.range(0, layout.planes())
            .mapToObj(
                plane ->
                    plane >= layout.parameters()
                        ? name(layout, plane)
                        : plane < parameters.size() ? parameters.get(plane) : "")
            .map(
                name ->
                    !name.isEmpty() && table.has(name)
                        ? table.column(name).toFloats()
                        : new float[table.rows()])
            .toList();
    for (int row = 0; row < table.rows(); row++) {
      if (planes.get(layout.noise())[row] == 0) {
        planes.get(layout.positionRate())[row] = 1;
        for (int plane = layout.noise(); plane <= layout.covariance(2, 2); plane++) {
          planes.get(plane)[row] = Schedule.NOISE;
        }
      }
    }
    Stream<String> state =
        IntStream.range(layout.parameters(), layout.planes())
            .mapToObj(plane -> name(layout, plane));
    return new Checkpoint(
        run.steps(),
        planes,
        run.poses(),
        table.without(
            Stream.of(parameters.stream(), state, Stream.of(ShellMark.COLUMN))
                .flatMap(names -> names)
                .toArray(String[]::new)));
  }

  /** It does not depend on the degree, so a longer run may have more harmonics. */
  private static String name(Layout layout, int plane) {
    return layout.isMoment(plane)
        ? "_moment" + plane / layout.parameters() + "_" + plane % layout.parameters()
        : OTHERS.get(plane - layout.positionRate());
  }
}
