package org.stipple.formats.ply;

import java.io.IOException;
import org.stipple.formats.mesh.Numbers;

/** The values of a list property, one row's after another's. */
final class PlyList {
  private final Numbers values = new Numbers();
  private final Numbers ends = new Numbers();

  void add(double value) throws IOException {
    values.add(value);
  }

  void endRow() throws IOException {
    ends.add(values.size());
  }

  Numbers values() {
    return values;
  }

  /** Where a row's values start; for the row past the last, their number. */
  int start(int row) {
    return row == 0 ? 0 : (int) ends.get(row - 1);
  }

  int length(int row) {
    return start(row + 1) - start(row);
  }
}
