package org.stipple.formats.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.joml.Vector4d;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.Scans;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * Leica's PTX: scans as grids of points in the scanner's axes, each under a header with its pose.
 */
public final class PtxReader implements LayerReader {
  /** The grid's size, and the scanner's place and axes. */
  private static final Pattern START =
      Pattern.compile(
          "(?:\u00ef\u00bb\u00bf)?\\s*+(?:\\d++[ \t]*+[\r\n]\\s*+){2}"
              + "(?:(?:[-+.\\deE]++[ \t]*+){3}[\r\n]\\s*+){4}(?:[-+.\\deE]++[ \t]*+){4}[\r\n]");

  private static final List<String> NAMES =
      List.of("x", "y", "z", "intensity", "red", "green", "blue", "nx", "ny", "nz");

  @Override
  public String description() {
    return "PTX scans";
  }

  @Override
  public Match match(Path source, String head) {
    return START.matcher(head).lookingAt()
            || (TextCloud.suffix(source).equals("ptx") && head.matches("\\d[-+.\\deE\\s]*"))
        ? Match.GENERAL
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    CloudBuilder cloud = new CloudBuilder();
    try (TextBlocks in = new TextBlocks(source)) {
      int scan = 0;
      for (TextBlocks.Block first = in.next(1); first != null; first = in.next(1)) {
        Cells columns = new Cells(first, Dialect.PLAIN);
        columns.nextRow();
        long count = (long) (size(columns) * size(in.row()));
        Matrix4d pose = pose(in);
        in.checkCount(count, 3);
        readScan(in, count, pose, scan++, cloud, progress);
      }
    }
    List<Note> notes = new ArrayList<>();
    return Imported.of(source, cloud.build(source, notes), notes);
  }

  private static void readScan(
      TextBlocks in, long count, Matrix4d pose, int scan, CloudBuilder cloud, Progress progress)
      throws IOException {
    for (long left = count; left > 0; ) {
      TextBlocks.Block block = in.expect(left);
      left -= block.rows();
      cloud.submit(() -> Scans.placed(points(block), pose, scan));
      in.report(progress);
    }
  }

  /** A direction that gave no return is written as 0 0 0, in some files without its colour. */
  private static Table points(TextBlocks.Block block) throws IOException {
    int width = 3;
    double[][] values = new double[NAMES.size()][block.rows()];
    int rows = 0;
    boolean first = true;
    for (Cells cells = new Cells(block, Dialect.PLAIN); cells.nextRow(); rows++) {
      for (int k = 0; k < Math.clamp(cells.width(), 3, NAMES.size()); k++) {
        values[k][rows] = cells.number(k);
      }
      if (values[0][rows] == 0 && values[1][rows] == 0 && values[2][rows] == 0) {
        values[0][rows] = Double.NaN;
      } else if (first ? !Set.of(3, 4, 7, 10).contains(cells.width()) : cells.width() != width) {
        throw cells.error(cells.width() + " values make no point; the file may be cut off");
      } else {
        width = cells.width();
        first = false;
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int k = 0; k < width; k++) {
      double[] column = values[k];
      ScalarType type =
          k < 3 ? ScalarType.FLOAT64 : k < 4 || k > 6 ? ScalarType.FLOAT32 : ScalarType.UINT16;
      columns.add(Column.of(type, rows, row -> column[row]));
    }
    return Clouds.table(rows, NAMES.subList(0, width), columns);
  }

  private static double size(Cells row) throws IOException {
    if (row.width() != 1 || !(row.number(0) >= 0)) {
      throw row.error("a scan's number of columns or rows should stand here");
    }
    return row.number(0);
  }

  /** The file's rows are the matrix's columns. */
  private static Matrix4d pose(TextBlocks in) throws IOException {
    for (int line = 0; line < 4; line++) {
      var _ = in.row().number(2);
    }
    Matrix4d pose = new Matrix4d();
    for (int column = 0; column < 4; column++) {
      Cells row = in.row();
      pose.setColumn(
          column, new Vector4d(row.number(0), row.number(1), row.number(2), column == 3 ? 1 : 0));
    }
    return pose;
  }
}
