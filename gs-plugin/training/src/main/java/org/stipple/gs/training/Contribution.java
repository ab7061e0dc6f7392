package org.stipple.gs.training;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Step;
import org.stipple.scene.Camera;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;

/**
 * What each splat does to the pixels of many views.
 *
 * <p>Against a photo of black and white noise, the L1 loss gives each pixel's gradient a random
 * sign. The square of a parameter's gradient then has, as its mean, the sum over the pixels of the
 * square of what that parameter does to each. So steps with no rates measure it, for all splats at
 * once, with all that hides them and all that would show through.
 */
final class Contribution {
  private static final int VIEWS = 64;

  /** Apart from the views of a refit. */
  private static final int FIRST_VIEW = 1 << 20;

  /** A more opaque splat looks the same, and its logit has no gradient left in floats. */
  private static final float MAX_LOGIT = 6;

  private static final float INVISIBLE = -20;
  private static final Step.Rates FROZEN = new Step.Rates(0, 0, 0, 0, 0, 0, 0, 0);

  /** The squared errors that come of dropping a splat, and of a change of its colour. */
  private final float[] ofDropping;

  private final float[] ofColour;

  /** The splats that some view has in its picture, hidden or not, but for the shell. */
  private final Rows judged;

  Contribution(SplatLayer splats, Viewpoints viewpoints, Progress progress) {
    ofDropping = new float[splats.count()];
    ofColour = new float[splats.count()];
    Layout layout = new Layout(0, true);
    try (Session session = Refit.open(splats.upToDegree(0), layout)) {
      Rows shown = viewpoints.shown(splats);
      float[] logits = session.read(Layout.OPACITY);
      // From the gradient of a logit to that of the logarithm of the opacity.
      float[] factors = new float[logits.length];
      for (int row = 0; row < logits.length; row++) {
        logits[row] = shown.has(row) ? Math.min(logits[row], MAX_LOGIT) : INVISIBLE;
        factors[row] = (float) (1 + StrictMath.exp(logits[row]));
      }
      session.write(Layout.OPACITY, logits);
      float[] ones = new float[logits.length];
      Arrays.fill(ones, 1);
      for (int view = 0; view < VIEWS; view++) {
        progress.advance("Measuring what each splat adds", (double) view / VIEWS);
        Camera camera = viewpoints.view(FIRST_VIEW + view);
        SplittableRandom random = new Noise(0).at(FIRST_VIEW + view, 1);
        int[] noise = new int[camera.width() * camera.height()];
        Arrays.setAll(noise, _ -> random.nextBoolean() ? 0xffffff : 0);
        Refit.aim(session, splats, camera, noise);
        session.step(Refit.step(1, 0, 0, FROZEN, random.nextInt(1 << 24)));
        collect(session, layout.firstMoment(Layout.OPACITY), factors, noise.length, ofDropping);
        for (int channel = 0; channel < 3; channel++) {
          int moment = layout.firstMoment(Layout.harmonic(0, channel));
          collect(session, moment, ones, noise.length, ofColour);
        }
      }
      float[] drawn = session.read(layout.drawCount());
      judged = Rows.where(drawn.length, row -> drawn[row] > 0).and(ShellMark.subject(splats));
    }
  }

  /** All rows but a share of those in view. The shell stays, since it is there for other views. */
  Rows without(double share) {
    long[] ranked =
        judged.stream()
            .mapToLong(row -> (long) Float.floatToIntBits(ofDropping[row]) << 32 | row)
            .sorted()
            .toArray();
    return Rows.of(
            IntStream.range(0, (int) (share * ranked.length)).map(k -> (int) ranked[k]).toArray())
        .complement(ofDropping.length);
  }

  /** For each of some rows, how much its colour counts. Even an unseen one's counts a little. */
  float[] colourWeights(Rows rows) {
    int[] chosen = rows.stream().toArray();
    float[] weights = new float[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      weights[i] = (float) Math.sqrt(ofColour[chosen[i]]);
    }
    float least = (float) Math.max(1e-9, Percentiles.of(weights, 0.75) / 16);
    for (int i = 0; i < weights.length; i++) {
      weights[i] = weights[i] > least ? weights[i] : least;
    }
    return weights;
  }

  /** Adam's first moment, from 0, is a fixed share of the gradient. It is set back to 0. */
  private static void collect(
      Session session, int moment, float[] factors, int pixels, float[] to) {
    float[] gradients = session.read(moment);
    for (int row = 0; row < to.length; row++) {
      float effect = gradients[row] * pixels * factors[row];
      to[row] += effect * effect;
    }
    session.write(moment, new float[to.length]);
  }
}
