package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Makes, reads and compares splats for the tests of formats. */
final class Splats {
  /** Root mean squares: in units, in logarithms, in degrees, and in 0..1 of opacity and colour. */
  record Errors(
      double position, double size, double turn, double opacity, double colour, double harmonics) {
    void areWithin(Errors limit) {
      assertThat(position).as("position").isLessThanOrEqualTo(limit.position);
      assertThat(size).as("size").isLessThanOrEqualTo(limit.size);
      assertThat(turn).as("turn").isLessThanOrEqualTo(limit.turn);
      assertThat(opacity).as("opacity").isLessThanOrEqualTo(limit.opacity);
      assertThat(colour).as("colour").isLessThanOrEqualTo(limit.colour);
      assertThat(harmonics).as("harmonics").isLessThanOrEqualTo(limit.harmonics);
    }
  }

  private Splats() {}

  /** Every value is within what each format holds. */
  static SplatLayer random(int count, int degree) {
    Random random = new Random(count);
    Table table = Table.ofRows(count);
    for (String name : SplatLayer.columnNames(degree)) {
      double middle = name.startsWith("scale") ? -3 : 0;
      double reach = name.startsWith("f_rest") ? 0.9 : 1.7;
      table =
          table.with(
              name,
              Column.of(ScalarType.FLOAT32, count, _ -> middle + random.nextDouble(-reach, reach)));
    }
    return new SplatLayer(table, new Vector3d());
  }

  static SplatLayer with(SplatLayer splats, String name, IntToDoubleFunction value) {
    return splats.withTable(
        splats.table().with(name, Column.of(ScalarType.FLOAT32, splats.count(), value)));
  }

  static Imported open(Path file) {
    return Formats.read(file, Progress.NONE);
  }

  /** In the file's own coordinates. */
  static SplatLayer stored(Path file) {
    return (SplatLayer) open(file).group().items().getFirst().layer();
  }

  /** In a PLY's axes. */
  static SplatLayer world(Path file) {
    return (SplatLayer) open(file).content().getFirst();
  }

  /**
   * Each of the copy's splats against the original's that is nearest in place and size, as formats
   * may reorder them. Harmonics count up to the copy's degree.
   */
  static Errors errors(SplatLayer copy, SplatLayer original) {
    float[][] from = copy.positions();
    float[][] to = original.positions();
    float[] sizes = original.table().column("scale_0").toFloats();
    int stride = 1 + copy.count() / 1000;
    int rest = 3 * Harmonics.restCount(copy.shDegree());
    double[] squares = new double[6];
    for (int row = 0; row < copy.count(); row += stride) {
      int twin = 0;
      double least = Double.MAX_VALUE;
      double size = get(copy, "scale_0", row);
      for (int other = 0; other < original.count(); other++) {
        double away = square(0.01 * (Math.max(-10, size) - Math.max(-10, sizes[other])));
        for (int axis = 0; axis < 3; axis++) {
          away += square(from[axis][row] - to[axis][other]);
        }
        twin = away < least ? other : twin;
        least = Math.min(least, away);
      }
      squares[0] += copy.position(row).distanceSquared(original.position(twin)) / 3;
      for (int k = 0; k < 3; k++) {
        String scale = SplatLayer.SCALE.get(k);
        // SPZ holds nothing thinner.
        squares[1] +=
            square(Math.max(-10, get(copy, scale, row)) - Math.max(-10, get(original, scale, twin)))
                / 3;
        squares[4] += square(colour(copy, k, row) - colour(original, k, twin)) / 3;
      }
      double cosine = Math.min(1, Math.abs(turn(copy, row).dot(turn(original, twin))));
      squares[2] += square(Math.toDegrees(2 * Math.acos(cosine)));
      squares[3] += square(opacity(copy, row) - opacity(original, twin));
      for (int k = 3; k < 3 + rest; k++) {
        double difference =
            copy.harmonic(k / 3, k % 3).get(row) - original.harmonic(k / 3, k % 3).get(twin);
        squares[5] += square(difference) / rest;
      }
    }
    int rows = Math.ceilDiv(copy.count(), stride);
    double[] rms = IntStream.range(0, 6).mapToDouble(k -> Math.sqrt(squares[k] / rows)).toArray();
    return new Errors(rms[0], rms[1], rms[2], rms[3], rms[4], rms[5]);
  }

  static double get(SplatLayer splats, String name, int row) {
    return splats.table().column(name).get(row);
  }

  static double opacity(SplatLayer splats, int row) {
    return 1 / (1 + Math.exp(-get(splats, SplatLayer.OPACITY, row)));
  }

  static byte[] gzip(byte[]... parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      for (byte[] part : parts) {
        out.write(part);
      }
    }
    return bytes.toByteArray();
  }

  static byte[] gunzip(byte[] bytes) throws IOException {
    return new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes();
  }

  private static double colour(SplatLayer splats, int channel, int row) {
    return Math.clamp(Harmonics.toColour(splats.harmonic(0, channel).get(row)), 0, 1);
  }

  private static Quaterniond turn(SplatLayer splats, int row) {
    List<Double> q = SplatLayer.ROTATION.stream().map(name -> get(splats, name, row)).toList();
    return new Quaterniond(q.get(1), q.get(2), q.get(3), q.get(0)).normalize();
  }

  private static double square(double value) {
    return value * value;
  }
}
