package org.stipple.gs.training;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/**
 * Clones, splits and prunes. The policy is here, and a back end only gathers rows. A child follows
 * its parent, which keeps the spatial order, and inherits its priors and its Kalman state.
 */
final class DensityControl {
  /** The column with each splat's {@code 0.5 g + 0.5 d}. */
  static final String EVIDENCE = "evidence";

  private static final float LEAST_OPACITY = SplatLayer.logit(0.005);
  private static final float RESET_OPACITY = SplatLayer.logit(0.01);
  private static final float SPLIT_SHRINK = (float) StrictMath.log(1.6);

  /** A splat larger than this share of the cameras' spread is split, and a smaller one cloned. */
  private static final double SMALL = 0.01;

  /**
   * A splat is oversized when it is larger than this share of its distance, so far walls may stay.
   */
  private static final double OVERSIZED = 0.5;

  private final Session session;
  private final Layout layout;
  private final TrainingSettings.Density settings;
  private final Noise noise;
  private final double spread;

  /** What the host knows of each splat: its id and its evidence. */
  private Table traits;

  private OptionalInt memoryLimit = OptionalInt.empty();

  DensityControl(
      Session session, Layout layout, Table traits, TrainingSettings settings, double spread) {
    this.session = session;
    this.layout = layout;
    this.traits = traits;
    this.settings = settings.density();
    this.noise = new Noise(settings.seed());
    this.spread = spread;
  }

  Table traits() {
    return traits;
  }

  /**
   * The budget of the last round in which the device's memory, not the settings, left a splat out.
   */
  OptionalInt memoryLimit() {
    return memoryLimit;
  }

  void densify(int step) {
    float[][] position = read(Layout.POSITION, 3);
    float[][] scale = read(Layout.SCALE, 3);
    float[] opacity = session.read(Layout.OPACITY);
    int count = opacity.length;
    double[] size = new double[count];
    Arrays.setAll(
        size,
        row -> StrictMath.exp(Math.max(scale[0][row], Math.max(scale[1][row], scale[2][row]))));
    // Written so that a splat with a NaN fails the test, and is pruned.
    int[] kept =
        IntStream.range(0, count)
            .filter(
                row ->
                    opacity[row] >= LEAST_OPACITY
                        && size[row]
                            <= OVERSIZED
                                * Math.max(
                                    1,
                                    Vector3d.length(
                                        position[0][row], position[1][row], position[2][row])))
            .toArray();
    int[] parents = chooseParents(kept);

    int[] rows = new int[kept.length + parents.length];
    int[] traitRows = new int[rows.length];
    boolean[] fresh = new boolean[rows.length];
    boolean[] split = new boolean[rows.length];
    int at = 0;
    int child = 0;
    for (int row : kept) {
      boolean parent = child < parents.length && parents[child] == row;
      for (int copy = 0; copy < (parent ? 2 : 1); copy++, at++) {
        rows[at] = row;
        traitRows[at] = copy == 0 ? row : count + child++;
        split[at] = parent && size[row] > SMALL * spread;
        fresh[at] = split[at] || copy > 0;
      }
    }
    session.gather(rows, fresh);
    traits = traits.append(traits.gather(parents)).gather(traitRows);
    scatter(split, step);
    clear(layout.gradientSum());
    clear(layout.drawCount());
  }

  /**
   * Makes every splat faint. Those that the photos need come back, and floaters are then pruned.
   */
  void resetOpacity() {
    float[] opacity = session.read(Layout.OPACITY);
    for (int row = 0; row < opacity.length; row++) {
      opacity[row] = Math.min(opacity[row], RESET_OPACITY);
    }
    session.write(Layout.OPACITY, opacity);
    clear(layout.firstMoment(Layout.OPACITY));
    clear(layout.secondMoment(Layout.OPACITY));
  }

  /**
   * Those whose mean gradient is over {@code threshold (1 + lambda (2 evidence - 1))}, or the most
   * urgent that fit.
   */
  private int[] chooseParents(int[] kept) {
    float[] sum = session.read(layout.gradientSum());
    float[] draws = session.read(layout.drawCount());
    Column evidence = traits.column(EVIDENCE);

    IntToDoubleFunction urgency =
        row -> sum[row] / Math.max(1, draws[row]) / settings.guidance(evidence.get(row));
    int[] wanted =
        Arrays.stream(kept)
            .filter(row -> urgency.applyAsDouble(row) > settings.threshold())
            .toArray();
    int budget = Math.min(settings.maxSplats(), session.capacity());
    int room = Math.max(0, budget - kept.length);
    if (wanted.length <= room) {
      return wanted;
    }
    if (budget < settings.maxSplats()) {
      memoryLimit = OptionalInt.of(budget);
    }
    double bar =
        Arrays.stream(wanted).mapToDouble(urgency).sorted().toArray()[wanted.length - room - 1];
    return Arrays.stream(wanted).filter(row -> urgency.applyAsDouble(row) > bar).toArray();
  }

  /** Draws each half of a split from its parent's Gaussian, and shrinks it. */
  private void scatter(boolean[] split, int step) {
    float[][] planes = read(0, Layout.OPACITY);
    Parallel.forBlocks(
        split.length,
        "",
        Progress.NONE,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            if (split[row]) {
              SplittableRandom random = noise.at(step, traits.id(row));
              Vector3d offset = new Vector3d();
              for (int axis = 0; axis < 3; axis++) {
                offset.setComponent(
                    axis, random.nextGaussian() * StrictMath.exp(planes[Layout.SCALE + axis][row]));
                planes[Layout.SCALE + axis][row] -= SPLIT_SHRINK;
              }
              int q = Layout.ROTATION;
              offset.rotate(
                  new Quaterniond(
                          planes[q + 1][row],
                          planes[q + 2][row],
                          planes[q + 3][row],
                          planes[q][row])
                      .normalize());
              for (int axis = 0; axis < 3; axis++) {
                planes[Layout.POSITION + axis][row] += (float) offset.get(axis);
              }
            }
          }
        });
    for (int plane = 0; plane < Layout.ROTATION; plane++) {
      session.write(plane, planes[plane]);
    }
  }

  private float[][] read(int first, int planes) {
    return IntStream.range(first, first + planes).mapToObj(session::read).toArray(float[][]::new);
  }

  private void clear(int plane) {
    session.write(plane, new float[session.count()]);
  }
}
