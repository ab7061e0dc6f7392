package org.stipple.kernels.contract;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;

/** A small random scene with one view, as the floats that a session holds. */
public final class Problem {
  public final Layout layout;
  public final Lens lens;
  public final float[][] parameters;
  public final float[] pose = {0.97f, 0.1f, -0.15f, 0.05f, 0.2f, -0.1f, 2.5f, 0.1f, -0.2f, 0.05f};
  public final Target target;
  public Step.Hindrance hindrance = Step.Hindrance.NONE;

  public Problem(long seed, int count, int width, int height, int degree) {
    Random random = new Random(seed);
    layout = new Layout(degree, true);
    lens =
        new Lens(width, height, 1.1f * width, 1.2f * width, 0.48f * width, 0.53f * height, 0.01f);
    parameters = new float[layout.parameters()][count];
    for (int plane = 0; plane < parameters.length; plane++) {
      for (int i = 0; i < count; i++) {
        double normal = random.nextGaussian();
        parameters[plane][i] =
            (float)
                (plane < Layout.SCALE
                    ? 0.6 * normal
                    : plane < Layout.ROTATION
                        ? -2.2 + 0.7 * normal
                        : plane == Layout.OPACITY
                            ? 1 + 3 * normal
                            : plane < Layout.harmonic(1, 0) ? normal : 0.3 * normal);
      }
    }
    float[] z = new float[width * height];
    float[] weight = new float[z.length];
    for (int i = 0; i < z.length; i++) {
      z[i] = 2 + random.nextFloat();
      weight[i] = Math.max(0, random.nextFloat() - 0.2f);
    }
    int[] rgb = random.ints(z.length, 0, 1 << 24).toArray();
    Arrays.fill(rgb, z.length / 3, Math.min(z.length, z.length / 3 + 5 * width / 2), Target.MASKED);
    target = new Target(lens, rgb, new Target.Depth(z, weight));
  }

  public int count() {
    return parameters[0].length;
  }

  /** Puts a splat at a place in the camera's frame. */
  public void place(int splat, double x, double y, double z, float logScale, float logit) {
    double[][] rotation = Reference.rotation(pose[0], pose[1], pose[2], pose[3]);
    double[] p = {x - pose[4], y - pose[5], z - pose[6]};
    for (int k = 0; k < 3; k++) {
      parameters[Layout.POSITION + k][splat] =
          (float) (rotation[0][k] * p[0] + rotation[1][k] * p[1] + rotation[2][k] * p[2]);
      parameters[Layout.SCALE + k][splat] = logScale + 0.2f * k;
    }
    parameters[Layout.OPACITY][splat] = logit;
  }

  public Session open(Device device) {
    return open(device, List.of(target));
  }

  public Session open(Device device, List<Target> targets) {
    Session session = device.open(layout, count(), targets);
    for (int plane = 0; plane < parameters.length; plane++) {
      session.write(plane, parameters[plane]);
    }
    session.write(layout.positionRate(), filled(1));
    session.write(layout.noise(), filled(0.01f));
    IntStream.range(0, targets.size()).forEach(view -> session.writePose(view, pose));
    return session;
  }

  public float[] filled(float value) {
    float[] values = new float[count()];
    Arrays.fill(values, value);
    return values;
  }

  public Step step(int number, float rate, float depthWeight, boolean filter) {
    return new Step(
        number,
        0,
        layout.shDegree(),
        0.2f,
        depthWeight,
        new Step.Rates(rate, rate, rate, rate, rate, rate, rate / 10, rate / 10),
        filter,
        0.01f,
        hindrance);
  }

  /** Every gradient, the pose's last, as the first moments after one step that moves nothing. */
  public float[][] gradients(Session session, float depthWeight) {
    session.step(step(1, 0, depthWeight, false));
    float[][] gradients = new float[parameters.length + 1][];
    Arrays.setAll(
        gradients,
        plane ->
            plane < parameters.length
                ? session.read(layout.firstMoment(plane))
                : Arrays.copyOfRange(session.readPose(0), Poses.PARAMETERS, 2 * Poses.PARAMETERS));
    for (float[] plane : gradients) {
      for (int i = 0; i < plane.length; i++) {
        plane[i] /= 1 - Step.BETA1;
      }
    }
    return gradients;
  }

  /** Every plane and then the pose, after some steps with the filter and the depth loss. */
  public float[][] train(Device device, int steps) {
    try (Session session = open(device)) {
      for (int step = 1; step <= steps; step++) {
        session.step(step(step, 0.01f, 0.1f, true));
      }
      return Stream.concat(
              IntStream.range(0, layout.planes()).mapToObj(session::read),
              Stream.of(session.readPose(0)))
          .toArray(float[][]::new);
    }
  }

  /** The length of the difference, over the length of what is expected. */
  public static double relativeError(float[] actual, float[] expected) {
    double difference = 0;
    double size = 1e-30;
    for (int i = 0; i < expected.length; i++) {
      difference += Math.pow(actual[i] - expected[i], 2);
      size += Math.pow(expected[i], 2);
    }
    return Math.sqrt(difference / size);
  }
}
