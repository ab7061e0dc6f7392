package org.stipple.formats.ply;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.TextInput;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/** Reads the body of a text PLY, which has a line for each row. */
final class PlyText implements PlyContent.Body {
  private final TextInput in;

  PlyText(TextInput in) throws IOException {
    this.in = in;
    while (!in.text().equals("end_header")) {
      nextLine();
    }
  }

  @Override
  public void skip(PlyHeader.Element element) throws IOException {
    for (long row = 0; row < element.count(); row++) {
      nextLine();
    }
  }

  /** Positions are doubles, since text may have more digits than its type. */
  @Override
  public List<Column> read(PlyHeader.Element element, Map<String, PlyList> lists, Progress progress)
      throws IOException {
    int count = (int) element.count();
    List<Column.Builder> columns =
        element.scalars().stream()
            .map(
                property ->
                    Column.builder(
                        PointLayer.XYZ.contains(property.name())
                            ? ScalarType.FLOAT64
                            : property.type(),
                        count))
            .toList();
    for (int row = 0; row < count; row++) {
      if (row % 8192 == 0) {
        progress.advance("Reading", (double) row / count);
      }
      nextLine();
      int column = 0;
      for (PlyHeader.Property property : element.properties()) {
        double value = in.number();
        if (property.lengthType() == null) {
          columns.get(column++).set(row, value);
        } else {
          readList(value, lists.get(property.name()));
        }
      }
      if (in.wordsLeft() > 0) {
        throw in.error("more values than the header has properties");
      }
    }
    return columns.stream().map(Column.Builder::build).toList();
  }

  private void readList(double length, @Nullable PlyList list) throws IOException {
    for (int item = 0; item < length; item++) {
      double value = in.number();
      if (list != null) {
        list.add(value);
      }
    }
    if (list != null) {
      list.endRow();
    }
  }

  private void nextLine() throws IOException {
    if (!in.nextLine()) {
      throw new EOFException();
    }
  }
}
