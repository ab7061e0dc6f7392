package org.stipple.gs.training;

import java.util.SplittableRandom;
import org.stipple.kernels.api.Step;

/** What each step does, as a function of its number alone. */
final class Schedule {
  /** BA-GS's observation noise R0. */
  static final float NOISE = 1e-2f;

  /** The position rate falls to a hundredth over this many steps, however long the run is. */
  private static final double POSITION_STEPS = 30_000;

  private static final long VIEW_ORDER = -1;
  private static final long HINDRANCE = -2;

  private final TrainingSettings settings;
  private final double spread;
  private final int[] order;
  private int round = -1;

  Schedule(TrainingSettings settings, int views, double spread) {
    this.settings = settings;
    this.spread = spread;
    order = new int[views];
  }

  /** The highest degree that has been trained once this many steps are done. */
  int shDegree(int steps) {
    return Math.clamp(
        (steps - 1) / settings.optimiser().shEvery(), 0, settings.optimiser().shDegree());
  }

  Step step(int number) {
    TrainingSettings.Optimiser o = settings.optimiser();
    double position =
        o.positionRate()
            * (o.rateBySpread() ? spread : 1)
            * StrictMath.pow(0.01, Math.min(1, number / POSITION_STEPS));
    double pose =
        o.refinePoses()
            ? o.poseRate() * StrictMath.pow(0.01, (double) number / settings.steps())
            : 0;
    double share = (double) number / settings.steps();
    double easing = StrictMath.pow(o.finalRate(), Math.max(0, 2 * share - 1));
    Step.Rates rates =
        new Step.Rates(
            (float) (easing * position),
            (float) (easing * o.scaleRate()),
            (float) (easing * o.rotationRate()),
            (float) (easing * o.opacityRate()),
            (float) (easing * o.colourRate()),
            (float) (easing * o.colourRate()) / 20,
            (float) pose,
            (float) (easing * o.exposureRate()));
    TrainingSettings.Restraint r = settings.restraint();
    SplittableRandom random = new Noise(settings.seed()).at(number, HINDRANCE);
    return new Step(
        number,
        view(number),
        shDegree(number),
        (float) o.ssimWeight(),
        (float) r.depthWeight(),
        rates,
        settings.filter().kalman(),
        (float) settings.filter().processNoise() * NOISE,
        new Step.Hindrance(
            r.randomBackground() ? random.nextInt(1 << 24) : 0,
            (float) r.dropout(),
            random.nextInt(),
            (float) (easing * r.opacityDecay()),
            (float) r.sizeLimit()));
  }

  /** Whether a step is on the photos at half their size. */
  boolean isCoarse(int step) {
    return step <= settings.optimiser().coarseUntil() * settings.steps();
  }

  boolean densifiesAfter(int step) {
    return controlsDensity(step) && step % settings.density().densifyEvery() == 0;
  }

  /** Only where a later round is there to prune what stays faint. */
  boolean resetsOpacityAfter(int step) {
    return controlsDensity(step + settings.density().densifyEvery())
        && step % settings.density().resetEvery() == 0;
  }

  private boolean controlsDensity(int step) {
    return settings.density().densify()
        && step < settings.steps()
        && step <= settings.density().densifyUntil() * settings.steps();
  }

  /** Views are drawn without replacement until all have been used. */
  private int view(int number) {
    if (round != (number - 1) / order.length) {
      round = (number - 1) / order.length;
      SplittableRandom random = new Noise(settings.seed()).at(round, VIEW_ORDER);
      for (int i = 0; i < order.length; i++) {
        int other = random.nextInt(i + 1);
        order[i] = order[other];
        order[other] = i;
      }
    }
    return order[(number - 1) % order.length];
  }
}
