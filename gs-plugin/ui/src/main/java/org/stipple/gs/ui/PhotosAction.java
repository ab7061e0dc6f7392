package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Messages;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Group;

/** Splats, Photos: how each photo came out, and which to train on. */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.PhotosAction")
@ActionRegistration(displayName = "Photos", lazy = false)
@ActionReference(path = "Menu/Splats", position = 510)
public final class PhotosAction extends CaptureAction {
  public PhotosAction() {
    super("&Photos...", "See how each photo came out, and choose which to train on.", false);
  }

  @Override
  void perform(Group group, Capture capture) {
    show(PhotoTable.of(group, capture));
  }

  static void show(PhotoTable photos) {
    JTable table = new JTable(photos);
    table.setAutoCreateRowSorter(true);
    table.getColumnModel().getColumn(0).setMaxWidth(48);
    table.getColumnModel().getColumn(1).setPreferredWidth(160);
    table.setPreferredScrollableViewportSize(
        new Dimension(700, table.getRowHeight() * Math.min(14, photos.getRowCount())));
    // A photo named like markup stays text.
    DefaultTableCellRenderer plain = new DefaultTableCellRenderer();
    plain.putClientProperty("html.disable", true);
    table.setDefaultRenderer(String.class, plain);

    Stream<String> advice = Stream.of("Clear a photo's tick to leave it out of the next training.");
    JPanel panel = new JPanel(new BorderLayout(8, 8));
    panel.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    panel.add(
        Messages.body(
            Stream.concat(advice, photos.warnings().stream().map(Note::text))
                .collect(Collectors.joining("\n"))),
        BorderLayout.NORTH);
    panel.add(new JScrollPane(table));
    DialogDescriptor dialog = new DialogDescriptor(panel, "Photos");
    dialog.setOptions(new Object[] {DialogDescriptor.OK_OPTION});
    DialogDisplayer.getDefault().notifyLater(dialog);
  }
}
