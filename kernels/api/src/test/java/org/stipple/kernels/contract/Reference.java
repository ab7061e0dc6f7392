package org.stipple.kernels.contract;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Splatting;
import org.stipple.kernels.api.Target;

/**
 * The picture and the loss, written plainly in doubles, so that finite differences of it are
 * accurate.
 */
final class Reference {
  /** A plane for each parameter, then the pose. */
  final double[][] values;

  private final Problem problem;
  private final int width;
  private final int height;

  Reference(Problem problem) {
    this.problem = problem;
    width = problem.lens.width();
    height = problem.lens.height();
    values =
        Stream.concat(Arrays.stream(problem.parameters), Stream.of(problem.pose))
            .map(plane -> IntStream.range(0, plane.length).mapToDouble(i -> plane[i]).toArray())
            .toArray(double[][]::new);
  }

  static double[][] rotation(double w, double x, double y, double z) {
    double n = w * w + x * x + y * y + z * z;
    return new double[][] {
      {(w * w + x * x - y * y - z * z) / n, 2 * (x * y - w * z) / n, 2 * (x * z + w * y) / n},
      {2 * (x * y + w * z) / n, (w * w - x * x + y * y - z * z) / n, 2 * (y * z - w * x) / n},
      {2 * (x * z - w * y) / n, 2 * (y * z + w * x) / n, (w * w - x * x - y * y + z * z) / n}
    };
  }

  /** Red, green, blue, depth and coverage. */
  double[][] render() {
    double[] pose = values[values.length - 1];
    double[][] view = rotation(pose[0], pose[1], pose[2], pose[3]);
    double[][] centres = new double[problem.count()][3];
    for (int i = 0; i < centres.length; i++) {
      for (int k = 0; k < 3; k++) {
        centres[i][k] =
            view[k][0] * values[0][i]
                + view[k][1] * values[1][i]
                + view[k][2] * values[2][i]
                + pose[4 + k];
      }
    }
    double[][] planes = new double[5][width * height];
    IntStream.range(0, centres.length)
        .filter(i -> centres[i][2] > problem.lens.near() && !Splatting.drops(problem.hindrance, i))
        .boxed()
        .sorted(Comparator.comparingDouble(i -> centres[i][2]))
        .forEachOrdered(i -> draw(i, centres[i], view, planes));
    return planes;
  }

  double loss(double depthWeight) {
    double[][] planes = render();
    double loss = 0;
    for (int channel = 0; channel < 3; channel++) {
      int shift = 16 - 8 * channel;
      double background = ((problem.hindrance.background() >> shift) & 255) / 255.0;
      double[] x = planes[channel].clone();
      Arrays.setAll(
          x,
          i ->
              problem.target.rgb()[i] == Target.MASKED
                  ? 0
                  : x[i] + (1 - planes[4][i]) * background);
      double[] y =
          Arrays.stream(problem.target.rgb())
              .mapToDouble(rgb -> ((rgb >> shift) & 255) / 255.0)
              .toArray();
      double[] mx = blur(i -> x[i]);
      double[] my = blur(i -> y[i]);
      double[] xx = blur(i -> x[i] * x[i]);
      double[] yy = blur(i -> y[i] * y[i]);
      double[] xy = blur(i -> x[i] * y[i]);
      for (int i = 0; i < x.length; i++) {
        double luminance = (2 * mx[i] * my[i] + 1e-4) / (mx[i] * mx[i] + my[i] * my[i] + 1e-4);
        double structure =
            (2 * (xy[i] - mx[i] * my[i]) + 9e-4)
                / (xx[i] - mx[i] * mx[i] + yy[i] - my[i] * my[i] + 9e-4);
        loss += (0.8 * Math.abs(x[i] - y[i]) + 0.2 * (1 - luminance * structure)) / 3;
      }
    }
    Target.Depth depth = Objects.requireNonNull(problem.target.depth());
    for (int i = 0; i < width * height; i++) {
      loss +=
          depthWeight * depth.weight()[i] * Math.abs(planes[3][i] - planes[4][i] * depth.z()[i]);
    }
    return loss / (width * height);
  }

  private void draw(int i, double[] p, double[][] view, double[][] planes) {
    Lens lens = problem.lens;
    double[][] turn = rotation(values[6][i], values[7][i], values[8][i], values[9][i]);
    double slopeX = Math.clamp(p[0] / p[2], -0.65 * width / lens.fx(), 0.65 * width / lens.fx());
    double slopeY = Math.clamp(p[1] / p[2], -0.65 * height / lens.fy(), 0.65 * height / lens.fy());
    double xx = 0.3;
    double xy = 0;
    double yy = 0.3;
    for (int k = 0; k < 3; k++) {
      double x = 0;
      double y = 0;
      for (int j = 0; j < 3; j++) {
        double axis = turn[j][k] * Math.exp(values[Layout.SCALE + k][i]) / p[2];
        x += lens.fx() * (view[0][j] - slopeX * view[2][j]) * axis;
        y += lens.fy() * (view[1][j] - slopeY * view[2][j]) * axis;
      }
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
    double[] channels = channels(i, p, view);
    double opacity =
        1 / (1 + Math.exp(-values[Layout.OPACITY][i])) / (1 - problem.hindrance.dropout());
    for (int pixel = 0; pixel < width * height; pixel++) {
      double dx = pixel % width + 0.5 - lens.cx() - lens.fx() * p[0] / p[2];
      double dy = Math.floorDiv(pixel, width) + 0.5 - lens.cy() - lens.fy() * p[1] / p[2];
      double distance = (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / (xx * yy - xy * xy);
      double alpha = distance > 12 ? 0 : Math.min(0.99, opacity * Math.exp(-distance / 2));
      double through = 1 - planes[4][pixel];
      for (int k = 0; k < 5 && alpha >= 1 / 255.0 && through >= 1e-4; k++) {
        planes[k][pixel] += alpha * through * channels[k];
      }
    }
  }

  private double[] channels(int i, double[] p, double[][] view) {
    double length = Math.sqrt(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
    double[] d = new double[3];
    Arrays.setAll(d, k -> (view[0][k] * p[0] + view[1][k] * p[1] + view[2][k] * p[2]) / length);
    double[] channels = {0.5, 0.5, 0.5, p[2], 1};
    for (int l = 0; l <= problem.layout.shDegree(); l++) {
      for (int m = -l; m <= l; m++) {
        double basis = harmonic(l, m, d);
        for (int channel = 0; channel < 3; channel++) {
          channels[channel] += basis * values[Layout.harmonic(l * l + l + m, channel)][i];
        }
      }
    }
    double[] pose = values[values.length - 1];
    Arrays.setAll(
        channels, k -> Math.max(0, channels[k]) * (k < 3 ? Math.exp(pose[Poses.EXPOSURE + k]) : 1));
    return channels;
  }

  /** From the definition, with the Condon-Shortley sign. */
  private static double harmonic(int l, int m, double[] d) {
    int order = Math.abs(m);
    double norm = (2 * l + 1) / (4 * Math.PI);
    for (int k = l - order + 1; k <= l + order; k++) {
      norm /= k;
    }
    double azimuth = order * Math.atan2(d[1], d[0]);
    double around = m == 0 ? 1 : Math.sqrt(2) * (m > 0 ? Math.cos(azimuth) : Math.sin(azimuth));
    return Math.sqrt(norm) * legendre(l, order, d[2]) * around;
  }

  private static double legendre(int l, int m, double z) {
    if (l <= m) {
      return l < m
          ? 0
          : l == 0 ? 1 : -(2 * l - 1) * Math.sqrt(1 - z * z) * legendre(l - 1, l - 1, z);
    }
    return ((2 * l - 1) * z * legendre(l - 1, m, z) - (l + m - 1) * legendre(l - 2, m, z))
        / (l - m);
  }

  private double[] blur(IntToDoubleFunction plane) {
    double[] taps = IntStream.rangeClosed(-5, 5).mapToDouble(k -> Math.exp(-k * k / 4.5)).toArray();
    double total = Arrays.stream(taps).sum();
    double[] across = new double[width * height];
    double[] both = new double[width * height];
    for (int i = 0; i < across.length; i++) {
      for (int k = Math.max(-5, -(i % width)); k <= Math.min(5, width - 1 - i % width); k++) {
        across[i] += taps[k + 5] / total * plane.applyAsDouble(i + k);
      }
    }
    for (int i = 0; i < both.length; i++) {
      for (int k = Math.max(-5, -(i / width)); k <= Math.min(5, height - 1 - i / width); k++) {
        both[i] += taps[k + 5] / total * across[i + k * width];
      }
    }
    return both;
  }
}
