package org.stipple.gs.training;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.kernels.api.Frame;
import org.stipple.scene.Picture;

/** One channel of a picture as floats, with the arithmetic that scoring and aligning need. */
final class Plane {
  final int width;
  final int height;
  final float[] values;

  Plane(int width, int height, float[] values) {
    this.width = width;
    this.height = height;
    this.values = values;
  }

  static List<Plane> colours(Picture picture) {
    return IntStream.range(0, 3)
        .mapToObj(
            channel ->
                of(
                    picture.width(),
                    picture.height(),
                    i -> ((picture.rgb()[i] >> (16 - 8 * channel)) & 0xff) / 255.0))
        .toList();
  }

  /** Clamped to 1, as on a screen. */
  static List<Plane> colours(Frame frame) {
    return Arrays.stream(frame.planes(), 0, 3)
        .map(plane -> new Plane(frame.width(), frame.height(), clamped(plane)))
        .toList();
  }

  /** The same, and black like the photo where that is masked. */
  static List<Plane> colours(Frame frame, Picture photo) {
    List<Plane> planes = colours(frame);
    for (int pixel = 0; pixel < photo.rgb().length; pixel++) {
      if (photo.rgb()[pixel] == Picture.MASKED) {
        for (Plane plane : planes) {
          plane.values[pixel] = 0;
        }
      }
    }
    return planes;
  }

  private static float[] clamped(float[] values) {
    float[] clamped = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      clamped[i] = Math.min(1, values[i]);
    }
    return clamped;
  }

  static Plane of(int width, int height, IntToDoubleFunction value) {
    float[] values = new float[width * height];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) value.applyAsDouble(i);
    }
    return new Plane(width, height, values);
  }

  Plane times(Plane other) {
    return of(width, height, i -> values[i] * other.values[i]);
  }

  /** The means of squares of 2 by 2. An odd last row or column is dropped. */
  Plane halved() {
    int half = width / 2;
    float[] means = new float[half * (height / 2)];
    for (int y = 0; y < height / 2; y++) {
      for (int x = 0, at = 2 * y * width; x < half; x++, at += 2) {
        means[y * half + x] =
            (values[at] + values[at + 1] + values[at + width] + values[at + width + 1]) / 4;
      }
    }
    return new Plane(half, height / 2, means);
  }

  /** A Gaussian blur out to three sigmas, with the edge pixels repeated. */
  Plane blurred(double sigma) {
    int radius = (int) Math.ceil(3 * sigma);
    double[] taps =
        IntStream.rangeClosed(-radius, radius)
            .mapToDouble(k -> Math.exp(-k * k / (2 * sigma * sigma)))
            .toArray();
    double total = Arrays.stream(taps).sum();
    float[] blurred = new float[values.length];
    float[] down = new float[width + 2 * radius];
    float[] shifted = new float[width];
    float[] sum = new float[width];
    for (int y = 0; y < height; y++) {
      Arrays.fill(sum, 0);
      for (int k = 0; k < taps.length; k++) {
        addScaled(
            values,
            Math.clamp(y + (long) k - radius, 0, height - 1) * width,
            (float) (taps[k] / total),
            shifted,
            sum);
      }
      System.arraycopy(sum, 0, down, radius, width);
      Arrays.fill(down, 0, radius, sum[0]);
      Arrays.fill(down, radius + width, down.length, sum[width - 1]);
      Arrays.fill(sum, 0);
      for (int k = 0; k < taps.length; k++) {
        addScaled(down, k, (float) (taps[k] / total), shifted, sum);
      }
      System.arraycopy(sum, 0, blurred, y * width, width);
    }
    return new Plane(width, height, blurred);
  }

  /** The copy lets the JIT vectorise the loop, which it does only when the indices are equal. */
  private static void addScaled(
      float[] source, int from, float factor, float[] shifted, float[] sum) {
    System.arraycopy(source, from, shifted, 0, sum.length);
    for (int x = 0; x < sum.length; x++) {
      sum[x] += factor * shifted[x];
    }
  }
}
