package org.stipple.formats.ply;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.stipple.formats.cloud.Limits;
import org.stipple.formats.text.Cells;
import org.stipple.formats.text.Dialect;
import org.stipple.formats.text.TextBlocks;
import org.stipple.formats.text.TextRows;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;

/** Reads the body of a text PLY, which has a line for each row. */
final class PlyText implements PlyContent.Body {
  private final TextBlocks in;

  PlyText(TextBlocks in, PlyHeader header) throws IOException {
    this.in = in;
    while (!in.row().texts().equals(List.of("end_header"))) {
      // The header has been read already.
    }
    in.checkCount(header.elements().stream().mapToLong(PlyHeader.Element::count).sum(), 1);
  }

  @Override
  public void skip(PlyHeader.Element element) throws IOException {
    for (long left = element.count(); left > 0; ) {
      left -= in.expect(left).rows();
    }
  }

  @Override
  public List<Column> read(PlyHeader.Element element, Map<String, PlyList> lists, Progress progress)
      throws IOException {
    List<PlyHeader.Property> scalars = element.scalars();
    Column[] columns =
        scalars.stream()
            .map(property -> Column.builder(property.type(), 0).build())
            .toArray(Column[]::new);
    for (long done = 0; done < element.count(); ) {
      progress.advance("Reading", (double) done / element.count());
      TextBlocks.Block block =
          in.expect(Math.min(element.count() - done, Limits.blockRows(8 * scalars.size())));
      double[][] values = new double[scalars.size()][block.rows()];
      Cells cells = new Cells(block, Dialect.PLAIN);
      for (int row = 0; row < block.rows(); row++) {
        cells.nextRow();
        readRow(element, cells, values, row, lists);
      }
      for (int k = 0; k < columns.length; k++) {
        PlyHeader.Property scalar = scalars.get(k);
        columns[k] =
            columns[k].append(
                TextRows.column(scalar.name(), scalar.type(), values[k], block.rows()));
      }
      done += block.rows();
    }
    return List.of(columns);
  }

  private static void readRow(
      PlyHeader.Element element,
      Cells cells,
      double[][] values,
      int row,
      Map<String, PlyList> lists)
      throws IOException {
    int cell = 0;
    int column = 0;
    for (PlyHeader.Property property : element.properties()) {
      double value = cells.number(cell++);
      if (property.lengthType() == null) {
        values[column++][row] = value;
        continue;
      }
      PlyList list = lists.get(property.name());
      for (int item = 0; item < value; item++) {
        double entry = cells.number(cell++);
        if (list != null) {
          list.add(entry);
        }
      }
      if (list != null) {
        list.endRow();
      }
    }
    if (cell < cells.width()) {
      throw cells.error("more values than the header has properties");
    }
  }
}
