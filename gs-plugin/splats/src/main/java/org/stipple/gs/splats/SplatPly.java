package org.stipple.gs.splats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.ply.Ply;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

/** Splats in the standard PLY. Properties are found by name, in any order. */
public final class SplatPly implements LayerReader, LayerWriter {
  private static final Pattern SPLAT_PROPERTY = Pattern.compile("\nproperty\\s+\\w+\\s+f_dc_0\\s");

  /** The comment that holds what must be added to each position. */
  private static final String ORIGIN = "stipple origin ";

  /** Stands for an infinite logit or logarithm, which files converted from bytes have. */
  private static final double SATURATED = 30;

  @Override
  public String description() {
    return "PLY splats";
  }

  @Override
  public Match match(Path source, String head) {
    return Ply.starts(head) && SPLAT_PROPERTY.matcher(head).find() ? Match.SPECIFIC : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    Ply ply = Ply.read(source, notes, progress);
    PointCloud centres = Clouds.of(Antialiasing.fromComments(ply), source, notes);
    Table table = centres.table();
    long rest =
        table.columns().keySet().stream().filter(name -> name.startsWith("f_rest_")).count();
    int degree =
        IntStream.rangeClosed(0, Harmonics.MAX_DEGREE)
            .filter(d -> 3L * Harmonics.restCount(d) == rest)
            .findFirst()
            .orElseThrow(
                () ->
                    new IOException(
                        "it has "
                            + rest
                            + " f_rest properties, and harmonics of degree 0 to 3 have 0, 9, 24 or 45"));
    for (String name : SplatLayer.columnNames(degree)) {
      if (!table.has(name)) {
        throw new IOException("its splats have no property " + name);
      }
      if (name.equals(SplatLayer.OPACITY) || SplatLayer.SCALE.contains(name)) {
        Column column = table.column(name);
        table =
            table.with(
                name,
                Column.of(ScalarType.FLOAT32, column.size(), row -> saturate(column.get(row))));
      }
    }
    SplatLayer splats =
        new SplatLayer(
            table,
            Ply.vector(ply.comments(), ORIGIN).orElseGet(Vector3d::new).add(centres.origin()));
    return Imported.of(
        source, splats.withTable(Clouds.dropUnless(table, splats.finite(), source, notes)), notes);
  }

  @Override
  public String extension() {
    return "ply";
  }

  @Override
  public boolean writes(Class<? extends Layer> kind) {
    return kind == SplatLayer.class;
  }

  /**
   * The standard columns come first, and any others after them. Viewers expect all of them as
   * floats.
   */
  @Override
  public List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    SplatLayer splats = (SplatLayer) layer;
    if (!IntStream.range(0, splats.count()).parallel().allMatch(splats.finite())) {
      throw new IOException("not written, because some splats have values that are not finite");
    }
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
    List<Note> notes = new ArrayList<>();
    List<String> comments = new ArrayList<>();
    if (!floatsSuffice(splats)) {
      String origin = splats.origin().x() + " " + splats.origin().y() + " " + splats.origin().z();
      comments.add(ORIGIN + origin);
      notes.add(
          Note.warning(
              "Floats cannot hold positions this far out, so the splats are written relative to "
                  + origin
                  + ". Stipple restores that on reading; other programs do not."));
    } else if (splats.origin().length() > 0) {
      float[][] positions = splats.positions();
      Similarity.shift(splats.origin()).apply(positions);
      table = table.withFloats(PointLayer.XYZ, positions);
    }
    Antialiasing.toComments(new Ply(table, comments), notes).write(out, progress);
    return notes;
  }

  /** Whether the step between floats at the origin is under half the size of a typical splat. */
  private static boolean floatsSuffice(SplatLayer splats) {
    List<Column> scales = SplatLayer.SCALE.stream().map(splats.table()::column).toList();
    return splats.origin().length() == 0
        || Math.ulp((float) splats.origin().length())
            < Math.exp(
                    Percentiles.of(
                        splats.count(),
                        row ->
                            scales.stream()
                                .mapToDouble(scale -> scale.get(row))
                                .max()
                                .orElseThrow(),
                        0.5))
                / 2;
  }

  private static double saturate(double value) {
    return Double.isInfinite(value) ? Math.copySign(SATURATED, value) : value;
  }
}
