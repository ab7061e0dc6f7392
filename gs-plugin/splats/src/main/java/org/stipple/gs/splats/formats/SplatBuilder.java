package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * Makes a layer of decoded splats. A column takes memory only once it is asked for, and several
 * threads may then fill different rows of it.
 */
public final class SplatBuilder {
  /** The highest degree that files have. */
  public static final int MAX_STORED_DEGREE = 4;

  /** Stands for an infinite logit or logarithm. */
  static final double SATURATED = 30;

  /** A layer up to this size is made of a file however small. */
  private static final long HARMLESS_BYTES = 200 << 20;

  private static final double[] BYTE_LOGITS =
      IntStream.range(0, 256).mapToDouble(opacity -> logit(opacity / 255.0)).toArray();

  private final int count;
  private final int storedDegree;
  private final Map<String, Column.Builder> columns = new LinkedHashMap<>();

  /** Of a file with harmonics of degree 4, the layer keeps those up to 3. */
  public SplatBuilder(int count, int storedDegree) throws IOException {
    if (storedDegree < 0 || storedDegree > MAX_STORED_DEGREE) {
      throw new IOException("its harmonics have degree " + storedDegree + ", and not 0 to 4");
    }
    this.count = count;
    this.storedDegree = storedDegree;
  }

  /**
   * For a compressed file of so many bytes. It refuses more splats than bytes, where they would
   * fill much memory: the smallest real files have about 8 bytes for each.
   */
  public static SplatBuilder ofCompressed(long count, int storedDegree, long bytes)
      throws IOException {
    SplatBuilder builder = new SplatBuilder((int) count, storedDegree);
    long harmless = HARMLESS_BYTES / Float.BYTES / SplatLayer.columnNames(builder.degree()).size();
    if (count < 0 || count > Math.clamp(bytes, harmless, Integer.MAX_VALUE - 16)) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the file is cut off, damaged or a decompression bomb: it announces %,d splats in %,d bytes",
              count,
              bytes));
    }
    return builder;
  }

  /** The logit of an opacity in 0..1, which is finite at both ends. */
  public static float logit(double opacity) {
    double inside = Math.clamp(opacity, 1e-6, 1 - 1e-6);
    return (float) Math.log(inside / (1 - inside));
  }

  /** The logit of an opacity in 0..255. */
  static double logitOfByte(int opacity) {
    return BYTE_LOGITS[opacity];
  }

  /** Some files have opacities over 1, for splats that stand for many. A logit has none. */
  static void warnOverOpaque(int count, IntToDoubleFunction opacity, Path file, List<Note> notes) {
    long over = IntStream.range(0, count).mapToDouble(opacity).filter(value -> value > 1).count();
    if (over > 0) {
      notes.add(Note.warning(file + ": " + over + " splats have an opacity over 1, read as 1"));
    }
  }

  /** The logarithm of a standard deviation, which is finite for 0. Its sign changes nothing. */
  public static float logScale(double size) {
    return (float) Math.max(-SATURATED, Math.log(Math.abs(size)));
  }

  public int count() {
    return count;
  }

  /** That of the layer. */
  public int degree() {
    return Math.min(storedDegree, Harmonics.MAX_DEGREE);
  }

  /** A float column, of zeros at first. */
  public Column.Builder column(String name) {
    return columns.computeIfAbsent(name, _ -> Column.builder(ScalarType.FLOAT32, count));
  }

  public Column.Builder[] columns(List<String> names) {
    return names.stream().map(this::column).toArray(Column.Builder[]::new);
  }

  /** The harmonics above degree 0 that are kept: red, green and blue of each in turn. */
  public Column.Builder[] rest() {
    return columns(restNames(degree()));
  }

  /** The names of the harmonics above degree 0: red, green and blue of each in turn. */
  public static List<String> restNames(int degree) {
    return IntStream.range(3, 3 + 3 * Harmonics.restCount(degree))
        .mapToObj(k -> SplatLayer.harmonicName(degree, k / 3, k % 3))
        .toList();
  }

  /** Takes a column as it is, of any type. */
  public void put(String name, Column column) {
    columns.put(name, column.edit());
  }

  /** For the formats that only say whether they were trained as Mip-Splatting is. */
  public void markAntialiased() {
    markAntialiased(Antialiasing.MIP);
  }

  void markAntialiased(float mark) {
    put(Antialiasing.COLUMN, Column.filled(ScalarType.FLOAT32, count, mark));
  }

  /** Drops the rows that are not finite, with a warning. The builder is then empty. */
  public SplatLayer build(Path file, List<Note> notes) {
    if (storedDegree > degree()) {
      notes.add(Note.warning(file + ": left out the harmonics of degree 4, and kept 0 to 3"));
    }
    List<String> standard = SplatLayer.columnNames(degree());
    BitSet spoilt =
        Range.FINITE.rowsOutside(
            standard.stream().map(name -> column(name).build()).toArray(Column[]::new));
    Table table = Clouds.dropUnless(Table.ofRows(count), row -> !spoilt.get(row), file, notes);
    int[] kept =
        spoilt.isEmpty()
            ? new int[0]
            : IntStream.range(0, count).filter(row -> !spoilt.get(row)).toArray();
    // A column at a time, so that there are never two copies of the layer.
    for (String name :
        Stream.concat(standard.stream(), columns.keySet().stream()).distinct().toList()) {
      Column column = column(name).build();
      columns.remove(name);
      table = table.with(name, spoilt.isEmpty() ? column : column.gather(kept));
    }
    PointCloud centres = Clouds.of(table, file, notes);
    return new SplatLayer(centres.table(), centres.origin());
  }
}
