package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import org.jspecify.annotations.Nullable;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Workspace;
import org.stipple.formats.Note;
import org.stipple.gs.training.PhotoFit;

/** A capture's photos in a table: whether to train on each, and how it came out in the last fit. */
final class PhotoTable extends AbstractTableModel {
  private record Figure(String heading, ToDoubleFunction<PhotoFit> value) {}

  private static final List<Figure> FIGURES =
      List.of(
          new Figure("PSNR, dB", PhotoFit::psnr),
          new Figure("Turn, deg.", PhotoFit::turn),
          new Figure("Shift, %", photo -> 100 * photo.shift()),
          new Figure("Focal, %", photo -> 100 * (photo.zoom() - 1)),
          new Figure("Overlap, %", photo -> 100 * photo.overlap()));

  private Album album;

  private PhotoTable(Album album) {
    this.album = album;
  }

  static void show(Album album) {
    JTable table = new JTable(new PhotoTable(album));
    table.setAutoCreateRowSorter(true);
    table.getColumnModel().getColumn(0).setMaxWidth(48);
    table.getColumnModel().getColumn(1).setPreferredWidth(160);
    table.setPreferredScrollableViewportSize(
        new Dimension(700, table.getRowHeight() * Math.min(14, table.getRowCount())));
    // A photo named like markup stays text.
    DefaultTableCellRenderer plain = new DefaultTableCellRenderer();
    plain.putClientProperty("html.disable", true);
    table.setDefaultRenderer(String.class, plain);
    Stream<String> advice = Stream.of("Clear a photo's tick to leave it out of the next training.");
    JPanel panel = new JPanel(new BorderLayout(8, 8));
    panel.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    panel.add(
        Messages.body(
            Stream.concat(advice, PhotoFit.warnings(album.fits()).stream().map(Note::text))
                .collect(Collectors.joining("\n"))),
        BorderLayout.NORTH);
    panel.add(new JScrollPane(table));
    DialogDescriptor dialog = new DialogDescriptor(panel, "Photos");
    dialog.setOptions(new Object[] {DialogDescriptor.OK_OPTION});
    DialogDisplayer.getDefault().notifyLater(dialog);
  }

  @Override
  public int getRowCount() {
    return album.views().count();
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
    String name = name(row);
    if (column < 2) {
      return column == 0 ? !album.off().contains(name) : name;
    }
    return album.fits().stream()
        .filter(fit -> fit.name().equals(name))
        .findFirst()
        .map(
            fit ->
                BigDecimal.valueOf(
                    Math.round(100 * FIGURES.get(column - 2).value().applyAsDouble(fit)), 2))
        .orElse(null);
  }

  @Override
  public boolean isCellEditable(int row, int column) {
    return column == 0 && album.canSwitch(name(row));
  }

  @Override
  public void setValueAt(Object used, int row, int column) {
    album.setUsed(name(row), used.equals(true));
    Quick.inTurn(
        () -> {
          album =
              new Album(
                  album.group(),
                  Workspace.get().scene().item(album.cameras().id()).orElse(album.cameras()),
                  album.run());
          fireTableCellUpdated(row, column);
        });
  }

  private String name(int row) {
    return album.views().list().get(row).name();
  }
}
