package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.DRAWN;
import static org.stipple.kernels.cpu.Chunk.OPACITY;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.SCALE;
import static org.stipple.kernels.cpu.Chunk.SIZE;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;

/** What a step takes from the splats that it drew, whatever their gradients say. */
final class Restraint {
  private Restraint() {}

  static void decay(float[] s, float[] w, float amount) {
    for (int i = 0; i < ROWS; i += LANES) {
      fromArray(FLOATS, s, OPACITY + i)
          .sub(fromArray(FLOATS, w, DRAWN + i).mul(amount))
          .intoArray(s, OPACITY + i);
    }
  }

  static void shrink(float[] s, float[] w, float largest) {
    for (int at = 0; at < 3 * ROWS && largest > 0; at += LANES) {
      int i = at % ROWS;
      FloatVector x = fromArray(FLOATS, w, CAMERA + i);
      FloatVector y = fromArray(FLOATS, w, CAMERA + ROWS + i);
      FloatVector z = fromArray(FLOATS, w, CAMERA + 2 * ROWS + i);
      FloatVector limit = x.fma(x, y.fma(y, z.mul(z))).sqrt().mul(largest);
      FloatVector ratio =
          fromArray(FLOATS, w, SIZE + at).mul(fromArray(FLOATS, w, DRAWN + i)).div(limit);
      FloatVector excess = FloatVector.broadcast(FLOATS, -4f).div(ratio.add(1f)).add(2f);
      fromArray(FLOATS, s, SCALE + at).sub(excess, ratio.compare(GT, 1f)).intoArray(s, SCALE + at);
    }
  }
}
