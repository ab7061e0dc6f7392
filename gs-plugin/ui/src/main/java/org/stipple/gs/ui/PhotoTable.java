package org.stipple.gs.ui;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import javax.swing.table.AbstractTableModel;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.View;
import org.stipple.gs.training.PhotoFit;
import org.stipple.scene.Group;

/** A capture's photos: whether to train on each, and how it came out in the last fit. */
@SuppressWarnings("serial") // Never serialised.
final class PhotoTable extends AbstractTableModel {
  private record Figure(String heading, ToDoubleFunction<PhotoFit> value) {}

  private static final List<Figure> FIGURES =
      List.of(
          new Figure("PSNR, dB", PhotoFit::psnr),
          new Figure("Turn, deg.", PhotoFit::turn),
          new Figure("Shift, %", photo -> 100 * photo.shift()),
          new Figure("Focal, %", photo -> 100 * (photo.zoom() - 1)),
          new Figure("Overlap, %", photo -> 100 * photo.overlap()));

  /** By the id of the capture's group. */
  private static final Map<Long, PhotoTable> TABLES = new HashMap<>();

  private final List<String> names;
  private final Set<String> leftOut = new HashSet<>();
  private List<PhotoFit> fits = List.of();

  private PhotoTable(Capture capture) {
    names = capture.views().list().stream().map(View::name).toList();
  }

  static PhotoTable of(Group group, Capture capture) {
    return TABLES.computeIfAbsent(group.id(), _ -> new PhotoTable(capture));
  }

  Set<String> leftOut() {
    return Set.copyOf(leftOut);
  }

  void setFits(List<PhotoFit> next) {
    fits = next;
    fireTableDataChanged();
  }

  List<Note> warnings() {
    return PhotoFit.warnings(fits);
  }

  @Override
  public int getRowCount() {
    return names.size();
  }

  @Override
  public int getColumnCount() {
    return 2 + FIGURES.size();
  }

  @Override
  public String getColumnName(int column) {
    return column == 0 ? "Use" : column == 1 ? "Photo" : FIGURES.get(column - 2).heading();
  }

  @Override
  public Class<?> getColumnClass(int column) {
    return column == 0 ? Boolean.class : column == 1 ? String.class : BigDecimal.class;
  }

  @Override
  public @Nullable Object getValueAt(int row, int column) {
    String name = names.get(row);
    if (column < 2) {
      return column == 0 ? !leftOut.contains(name) : name;
    }
    return fits.stream()
        .filter(fit -> fit.name().equals(name))
        .findFirst()
        .map(
            fit ->
                BigDecimal.valueOf(
                    Math.round(100 * FIGURES.get(column - 2).value().applyAsDouble(fit)), 2))
        .orElse(null);
  }

  /** The last photo in use cannot be left out. */
  @Override
  public boolean isCellEditable(int row, int column) {
    return column == 0 && (leftOut.contains(names.get(row)) || leftOut.size() + 1 < names.size());
  }

  @Override
  public void setValueAt(Object used, int row, int column) {
    if (used.equals(true)) {
      leftOut.remove(names.get(row));
    } else {
      leftOut.add(names.get(row));
    }
    fireTableCellUpdated(row, column);
  }
}
