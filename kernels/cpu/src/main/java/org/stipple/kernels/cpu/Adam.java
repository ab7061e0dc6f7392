package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Step;

/** One step of Adam, with its bias corrections worked out once. */
final class Adam {
  /**
   * Adding and subtracting this rounds a fading moment before it becomes denormal, which is slow.
   */
  private static final float FLUSH = 1e-18f;

  private float firstCorrection;
  private float secondCorrection;

  void begin(Step step) {
    firstCorrection = step.correction(Step.BETA1);
    secondCorrection = step.correction(Step.BETA2);
  }

  /**
   * Updates a parameter's moments in the chunk {@code s} from its gradient in {@code w}, and adds
   * the step to a plane of {@code target}. A gradient that is not finite counts as zero.
   */
  void update(
      float[] s, float[] w, Layout layout, int parameter, float rate, float[] target, int to) {
    int gradient = parameter * ROWS;
    int first = layout.firstMoment(parameter) * ROWS;
    int second = layout.secondMoment(parameter) * ROWS;
    FloatVector factor = broadcast(FLOATS, -rate * firstCorrection);
    FloatVector correction = broadcast(FLOATS, secondCorrection);
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector raw = fromArray(FLOATS, w, gradient + i);
      FloatVector g = broadcast(FLOATS, 0f).blend(raw, raw.abs().lt(1e18f));
      FloatVector m =
          fromArray(FLOATS, s, first + i)
              .fma(broadcast(FLOATS, Step.BETA1), g.fma(1 - Step.BETA1, FLUSH))
              .sub(FLUSH);
      FloatVector v =
          fromArray(FLOATS, s, second + i)
              .fma(broadcast(FLOATS, Step.BETA2), g.mul(g).mul(1 - Step.BETA2));
      m.intoArray(s, first + i);
      v.intoArray(s, second + i);
      m.div(v.mul(correction).sqrt().add(Step.EPSILON))
          .fma(factor, fromArray(FLOATS, target, to + i))
          .intoArray(target, to + i);
    }
  }

  /** The same for one number, whose moments lie {@code stride} and twice that after it. */
  void update(float[] state, int index, int stride, float gradient, float rate) {
    float g = Float.isFinite(gradient) ? gradient : 0;
    float m = Step.BETA1 * state[index + stride] + (1 - Step.BETA1) * g;
    float v = Step.BETA2 * state[index + 2 * stride] + (1 - Step.BETA2) * g * g;
    state[index + stride] = m;
    state[index + 2 * stride] = v;
    state[index] -=
        rate * firstCorrection * m / ((float) Math.sqrt(v * secondCorrection) + Step.EPSILON);
  }
}
