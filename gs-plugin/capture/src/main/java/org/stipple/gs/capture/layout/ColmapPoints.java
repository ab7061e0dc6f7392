package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Clouds;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.TextInput;
import org.stipple.formats.ply.Ply;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * Reads a COLMAP model's points, or the PLY that MASt3R's and VGGT's exporters write in their
 * place.
 */
public final class ColmapPoints {
  /** The column with the ids by which images name the points. */
  public static final String ID = "colmap_id";

  private static final int LEAST_RECORD_BYTES = 51;
  private static final int VALUES = 7;
  private static final int BLOCK = 1 << 16;

  private ColmapPoints() {}

  /**
   * The file to read. VGGT's points.ply comes last, because after bundle adjustment it still holds
   * the points from before. An empty points3D is passed over, as exporters leave one beside their
   * PLY.
   */
  static Optional<Path> find(Path model) {
    List<Path> files =
        Stream.of("points3D.bin", "points3D.txt", "points3D.ply", "points.ply")
            .map(model::resolve)
            .filter(Files::isRegularFile)
            .toList();
    return files.stream().filter(file -> !FileErrors.naming(file, () -> isEmpty(file))).findFirst();
  }

  /** The rows as the file has them, with their ids. Those of a PLY count from 1, as in VGGT. */
  static Table read(Path file, List<Note> notes, Progress progress) {
    if (file.toString().endsWith(".ply")) {
      Table rows = Ply.read(file, notes, progress).vertices();
      return rows.with(ID, Column.of(ScalarType.UINT32, rows.rows(), row -> row + 1));
    }
    return FileErrors.naming(
        file,
        () ->
            ColmapModel.isBinary(file)
                ? readBinary(file, progress)
                : readText(file, notes, progress));
  }

  /** A table from x, y, z, red, green, blue and id of one point after another. */
  public static Table table(double[] values) {
    Table table = Table.ofRows(values.length / VALUES);
    for (int k = 0; k < 6; k++) {
      int offset = k;
      table =
          table.with(
              k < 3 ? PointLayer.XYZ.get(k) : PointCloud.RGB.get(k - 3),
              Column.of(
                  k < 3 ? ScalarType.FLOAT64 : ScalarType.UINT8,
                  table.rows(),
                  row -> values[VALUES * row + offset]));
    }
    return table.with(
        ID, Column.of(ScalarType.FLOAT64, table.rows(), row -> values[VALUES * row + 6]));
  }

  /** The same as a cloud with no ids. */
  public static PointCloud cloud(Path file, List<Note> notes, Progress progress) {
    return Clouds.of(read(file, notes, progress).without(ID), file, notes);
  }

  public static PointCloud none() {
    return Clouds.of(table(new double[0]), Path.of("points"), new ArrayList<>());
  }

  private static boolean isEmpty(Path file) throws IOException {
    if (ColmapModel.isBinary(file)) {
      try (BinaryInput in = new BinaryInput(file)) {
        return in.next(8).getLong() == 0;
      }
    }
    try (TextInput in = new TextInput(file)) {
      return file.toString().endsWith(".txt") && !in.nextLine();
    }
  }

  private static Table readBinary(Path file, Progress progress) throws IOException {
    try (BinaryInput in = new BinaryInput(file)) {
      int count = in.checkedCount(in.next(8).getLong(), LEAST_RECORD_BYTES);
      Table table = table(new double[0]);
      while (table.rows() < count) {
        progress.advance("Reading", (double) table.rows() / count);
        double[] values = new double[VALUES * Math.min(BLOCK, count - table.rows())];
        for (int at = 0; at < values.length; at += VALUES) {
          values[at + 6] = (double) in.next(8).getLong();
          ByteBuffer record = in.next(27);
          for (int k = 0; k < 6; k++) {
            values[at + k] = k < 3 ? record.getDouble() : Byte.toUnsignedInt(record.get());
          }
          in.skip(8);
          in.skip(8L * in.checkedCount(in.next(8).getLong(), 8));
        }
        table = table.append(table(values));
      }
      return table;
    }
  }

  private static Table readText(Path file, List<Note> notes, Progress progress) throws IOException {
    try (TextInput in = new TextInput(file)) {
      Table table = table(new double[0]);
      double[] values = new double[VALUES * BLOCK];
      for (int at = values.length; at == values.length; ) {
        for (at = 0; at < values.length && in.nextLine(); at += VALUES) {
          in.report(progress);
          values[at + 6] = in.number();
          for (int k = 0; k < 6; k++) {
            values[at + k] = in.number();
          }
        }
        table = table.append(table(Arrays.copyOf(values, at)));
      }
      ColmapModel.checkComplete(in, file, table.rows(), notes);
      if (in.comments().isEmpty() && in.endsMidLine()) {
        notes.add(Note.warning(file + " may be cut off: it ends in the middle of a line"));
      }
      return table;
    }
  }
}
