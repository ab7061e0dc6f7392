package org.stipple.editor.api;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.GridLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingConstants;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.NotificationLineSupport;
import org.stipple.formats.Formats;
import org.stipple.formats.text.Decimal;
import org.stipple.formats.text.TextOptions;
import org.stipple.formats.text.UnclearColumns;
import org.stipple.scene.PointLayer;

/** Asks what a text cloud's columns are, over a preview of its first rows. */
final class ColumnChoice {
  private static final List<String> ROLES =
      List.of("x", "y", "z", "red", "green", "blue", "intensity", "nx", "ny", "nz");

  private final List<JComboBox<String>> choices = new ArrayList<>();

  private ColumnChoice() {}

  /** Empty for Cancel. */
  static Optional<TextOptions> ask(UnclearColumns.Question question) {
    return new ColumnChoice().show(question);
  }

  private Optional<TextOptions> show(UnclearColumns.Question question) {
    JPanel columns = new JPanel(new GridLayout(1, 0, 8, 0));
    for (int k = 0; k < question.guess().columns().size(); k++) {
      columns.add(column(question, k));
    }
    JComboBox<Decimal> decimal =
        Widgets.choice(
            List.of(Decimal.values()), mark -> mark == Decimal.POINT ? "Point: 1.5" : "Comma: 1,5");
    decimal.setSelectedItem(question.guess().decimal());
    JScrollPane preview = new JScrollPane(columns);
    preview.setBorder(BorderFactory.createEmptyBorder());
    Dimension size = columns.getPreferredSize();
    preview.setPreferredSize(new Dimension(Math.clamp(size.width + 4, 480, 960), size.height + 24));
    JPanel mark = new JPanel(new BorderLayout());
    mark.add(Widgets.labelled("Decimal mark", decimal), BorderLayout.WEST);
    JPanel panel = new JPanel(new BorderLayout(8, 8));
    panel.setBorder(BorderFactory.createEmptyBorder(12, 12, 0, 12));
    panel.add(
        Messages.body(Formats.nameOf(question.file()) + ": " + question.cause() + "."),
        BorderLayout.NORTH);
    panel.add(preview);
    panel.add(mark, BorderLayout.SOUTH);

    DialogDescriptor dialog = new DialogDescriptor(panel, "Choose Columns");
    NotificationLineSupport line = dialog.createNotificationLineSupport();
    Runnable check =
        () -> {
          dialog.setValid(fault().isEmpty());
          line.setErrorMessage(fault().orElse(null));
        };
    choices.forEach(choice -> choice.addActionListener(_ -> check.run()));
    check.run();
    return DialogDescriptor.OK_OPTION.equals(DialogDisplayer.getDefault().notify(dialog))
        ? Optional.of(new TextOptions(chosen(), (Decimal) decimal.getSelectedItem()))
        : Optional.empty();
  }

  /** A list of what it can be, over its first values. It can also be kept under its own name. */
  private JComponent column(UnclearColumns.Question question, int k) {
    String guess = question.guess().columns().get(k);
    String header = k < question.header().size() ? question.header().get(k) : "";
    String own = header.isEmpty() ? "column_" + (k + 1) : header;
    JComboBox<String> choice =
        Widgets.choice(
            Stream.concat(ROLES.stream(), Stream.of(guess, own, TextOptions.SKIP))
                .distinct()
                .toList(),
            name -> name.equals(TextOptions.SKIP) ? "Leave out" : name);
    choice.setSelectedItem(
        header.isEmpty() || PointLayer.XYZ.contains(guess) || guess.equals(TextOptions.SKIP)
            ? guess
            : own);
    choice.getAccessibleContext().setAccessibleName("Column " + (k + 1));
    choices.add(choice);
    JPanel cells = new JPanel(new GridLayout(0, 1, 0, 2));
    if (!question.header().isEmpty()) {
      JLabel title = cell(header);
      title.setFont(title.getFont().deriveFont(Font.BOLD));
      cells.add(title);
    }
    question.rows().forEach(row -> cells.add(cell(row.get(k))));
    return Widgets.column(6, choice, cells);
  }

  private static JLabel cell(String text) {
    JLabel label = Widgets.label(text.length() > 20 ? text.substring(0, 20) + "..." : text);
    label.setHorizontalAlignment(SwingConstants.RIGHT);
    return label;
  }

  private List<String> chosen() {
    return choices.stream().map(choice -> String.valueOf(choice.getSelectedItem())).toList();
  }

  private Optional<String> fault() {
    List<String> names = chosen();
    return ROLES.stream()
        .filter(role -> Collections.frequency(names, role) > 1)
        .map(role -> "Only one column can be " + role + ".")
        .findFirst()
        .or(
            () ->
                Optional.of("Choose an x, a y and a z.")
                    .filter(_ -> !names.containsAll(PointLayer.XYZ)));
  }
}
