package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.ply.Ply;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Setting;
import org.stipple.scene.Table;

/**
 * Splats in the standard PLY. Properties are found by name, in any order.
 *
 * @param stated comments that each written file gets
 */
public record SplatPly(Options options, List<String> stated) implements LayerReader, SplatWriter {
  /** What users may choose. */
  public record Options(
      @Setting("Keep a PLY's higher harmonics in 16 bits each. Only Stipple reads those.")
          boolean halfHarmonics) {}

  /** Some programs give splats a cloud's colours in place of harmonics. */
  private static final List<String> COLOURED = List.of("red", "opacity", "scale_0", "rot_3");

  private static final String REST = "f_rest_";
  private static final String LINEAR_OPACITY = "opacity_linear";

  /** A disc of 2DGS becomes a splat whose thickness is this factor on its lesser width. */
  private static final double LOG_THINNESS = Math.log(1e-3);

  /** What is left once the file's table is let go, so that dropping rows needs no second copy. */
  private record Parsed(SplatBuilder splats, PlyComments comments) {}

  public SplatPly() {
    this(new Options(false), List.of());
  }

  @Override
  public String description() {
    return "PLY splats";
  }

  @Override
  public Match match(Path source, String head) {
    return has(head, "f_dc_0") || COLOURED.stream().allMatch(name -> has(head, name))
        ? Match.SPECIFIC
        : Match.NONE;
  }

  /** Whether a file that starts like this is a PLY with a property. */
  static boolean has(String head, String property) {
    return Ply.starts(head)
        && Pattern.compile("\nproperty\\s+\\w+\\s+" + property + "\\s").matcher(head).find();
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    Parsed parsed = parse(source, notes, progress);
    return parsed.comments.imported(source, parsed.splats, notes);
  }

  private static Parsed parse(Path source, List<Note> notes, Progress progress) throws IOException {
    Ply ply = Ply.read(source, notes, progress);
    PlyComments comments = new PlyComments(ply.comments());
    Table table = withLogits(withHarmonics(HalfHarmonics.unpack(ply.vertices())), source, notes);
    if (table.has("scale_0")
        && table.has("scale_1")
        && (!table.has("scale_2") || comments.saysFlat())) {
      Column one = table.column("scale_0");
      Column other = table.column("scale_1");
      table = with(table, "scale_2", row -> Math.min(one.get(row), other.get(row)) + LOG_THINNESS);
      notes.add(Note.info(source + ": its splats are discs (2DGS), and are read as thin ones"));
    }
    int stored = degreeOf(table.columns().keySet());
    SplatBuilder splats = new SplatBuilder(table.rows(), stored);
    for (String name : SplatLayer.columnNames(stored)) {
      if (!table.has(name)) {
        throw new IOException("its splats have no property " + name);
      }
      Column column = table.column(name);
      if ((name.equals(SplatLayer.OPACITY) || SplatLayer.SCALE.contains(name))
          && !Range.FINITE.rowsOutside(column).isEmpty()) {
        table = with(table, name, row -> saturate(column.get(row)));
      }
    }
    List<String> names = SplatBuilder.restNames(splats.degree());
    List<String> storedNames = SplatBuilder.restNames(stored);
    for (int k = 0; k < names.size(); k++) {
      splats.put(names.get(k), table.column(storedNames.get(k)));
    }
    table.without(storedNames.toArray(String[]::new)).columns().forEach(splats::put);
    return new Parsed(splats, comments);
  }

  /** The degree of the harmonics among some properties. */
  static int degreeOf(Collection<String> properties) throws IOException {
    long rest = properties.stream().filter(name -> name.startsWith(REST)).count();
    return IntStream.rangeClosed(0, SplatBuilder.MAX_STORED_DEGREE)
        .filter(degree -> 3L * Harmonics.restCount(degree) == rest)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "it has "
                        + rest
                        + " f_rest properties, and harmonics of degree 0 to 4 have 0, 9, 24, 45 or 72"));
  }

  private static Table withHarmonics(Table table) {
    if (table.has(SplatLayer.DC.getFirst()) || !PointCloud.RGB.stream().allMatch(table::has)) {
      return table;
    }
    List<Column> rgb = PointCloud.RGB.stream().map(table::column).toList();
    double factor = Clouds.toBytes(rgb) / 255;
    Table next = table.without(PointCloud.RGB.toArray(String[]::new));
    for (int k = 0; k < 3; k++) {
      Column channel = rgb.get(k);
      next =
          with(next, SplatLayer.DC.get(k), row -> Harmonics.fromColour(factor * channel.get(row)));
    }
    return next;
  }

  /** A plain opacity, where a file has one, counts before its logit. */
  private static Table withLogits(Table table, Path file, List<Note> notes) {
    if (!table.has(LINEAR_OPACITY)) {
      return table;
    }
    Column linear = table.column(LINEAR_OPACITY);
    SplatBuilder.warnOverOpaque(table.rows(), linear::get, file, notes);
    return with(table, SplatLayer.OPACITY, row -> SplatBuilder.logit(linear.get(row)))
        .without(LINEAR_OPACITY);
  }

  private static Table with(Table table, String name, IntToDoubleFunction value) {
    return table.with(name, Column.of(ScalarType.FLOAT32, table.rows(), value));
  }

  /** Files converted from bytes have infinite logits and logarithms. */
  private static double saturate(double value) {
    return Double.isInfinite(value) ? Math.copySign(SplatBuilder.SATURATED, value) : value;
  }

  @Override
  public String extension() {
    return "ply";
  }

  @Override
  public Optional<Record> settings() {
    return Optional.of(options);
  }

  @Override
  public LayerWriter with(Record settings) {
    return new SplatPly((Options) settings, stated);
  }

  @Override
  public Optional<LayerWriter> stating(Vector3dc up) {
    return Optional.of(new SplatPly(options, List.of(PlyComments.vertical(up))));
  }

  /**
   * The standard columns come first, and any others after them. Viewers expect all of them as
   * floats.
   */
  @Override
  public void write(SplatLayer layer, OutputStream out, List<Note> notes, Progress progress)
      throws IOException {
    List<String> comments = new ArrayList<>(stated);
    SplatLayer splats = Precision.aboutZeroOrComment(layer, comments, notes);
    Table table = Table.ofRows(splats.count());
    for (String name :
        Stream.concat(
                SplatLayer.columnNames(splats.shDegree()).stream(),
                splats.table().columns().keySet().stream())
            .distinct()
            .toList()) {
      Column column = splats.table().column(name);
      table =
          table.with(
              name, column.type() == ScalarType.FLOAT32 ? column : Column.of(column.toFloats()));
    }
    table = options.halfHarmonics ? HalfHarmonics.pack(table, splats, notes) : table;
    Antialiasing.toComments(new Ply(table, comments), notes).write(out, progress);
  }
}
