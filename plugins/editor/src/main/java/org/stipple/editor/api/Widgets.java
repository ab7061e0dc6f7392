package org.stipple.editor.api;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.awt.Insets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.swing.Action;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSlider;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.openide.util.Utilities;

/** Small parts of panels. Whatever text they are given stays text. */
public final class Widgets {
  private Widgets() {}

  public static JLabel label(String text) {
    JLabel label = new JLabel();
    label.putClientProperty("html.disable", true);
    label.setText(text);
    return label;
  }

  /** A tooltip takes text that starts like markup for markup. */
  public static String tip(String text) {
    return " " + text;
  }

  /** For the platform's parts that take markup. */
  public static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** Text that wraps. */
  public static JTextArea paragraph(String text) {
    JTextArea area = new JTextArea(text);
    area.setEditable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setOpaque(false);
    area.setFont(UIManager.getFont("Label.font"));
    return area;
  }

  /** A list to choose from, whose entries are shown by name. */
  public static <T> JComboBox<T> choice(List<T> entries, Function<T, String> name) {
    JComboBox<T> box = new JComboBox<>();
    entries.forEach(box::addItem);
    JLabel cell = label("");
    cell.setOpaque(true);
    box.setRenderer(
        (list, entry, _, selected, _) -> {
          cell.setText(entry == null ? "" : name.apply(entry));
          cell.setBackground(selected ? list.getSelectionBackground() : list.getBackground());
          cell.setForeground(selected ? list.getSelectionForeground() : list.getForeground());
          return cell;
        });
    return box;
  }

  /** A control with a label on its left. */
  public static JPanel labelled(String text, JComponent control) {
    JLabel label = label(text);
    label.setLabelFor(control);
    JPanel row = new JPanel(new BorderLayout(8, 0));
    row.add(label, BorderLayout.WEST);
    row.add(control);
    return row;
  }

  /** Controls one under the other, with their labels in a column on the left. */
  public static JPanel form(List<String> labels, List<JComponent> controls) {
    List<JPanel> rows =
        IntStream.range(0, labels.size())
            .mapToObj(i -> labelled(labels.get(i), controls.get(i)))
            .toList();
    int width =
        rows.stream().mapToInt(row -> row.getComponent(0).getPreferredSize().width).max().orElse(0);
    rows.forEach(row -> row.getComponent(0).setPreferredSize(new Dimension(width, 0)));
    return column(4, rows.toArray(Component[]::new));
  }

  /** A slider in hundredths. */
  public static JSlider slider(
      String name, double min, double max, double value, DoubleConsumer moved) {
    JSlider slider =
        new JSlider(
            (int) Math.round(100 * min),
            (int) Math.round(100 * max),
            (int) Math.round(100 * value));
    slider.setName(name);
    slider.getAccessibleContext().setAccessibleName(name);
    slider.setPreferredSize(new Dimension(130, slider.getPreferredSize().height));
    slider.addChangeListener(_ -> moved.accept(slider.getValue() / 100.0));
    return slider;
  }

  public static JPanel row(Component... parts) {
    JPanel row = new JPanel(new GridLayout(1, 0, 4, 0));
    Arrays.stream(parts).forEach(row::add);
    return row;
  }

  /** Parts one under the other, each as wide as there is room for and as high as it wants. */
  public static JPanel column(int gap, Component... parts) {
    JPanel column = new JPanel(new GridBagLayout());
    for (Component part : parts) {
      column.add(
          part,
          new GridBagConstraints(
              0,
              GridBagConstraints.RELATIVE,
              1,
              1,
              1,
              0,
              GridBagConstraints.NORTH,
              GridBagConstraints.HORIZONTAL,
              new Insets(0, 0, gap, 0),
              0,
              0));
    }
    return column;
  }

  /** Scrolls up and down, and makes its content as wide as itself. */
  public static JScrollPane scrolling(JComponent content) {
    JPanel narrow =
        new JPanel(new BorderLayout()) {
          @Override
          public Dimension getPreferredSize() {
            return new Dimension(0, super.getPreferredSize().height);
          }
        };
    narrow.setBorder(BorderFactory.createEmptyBorder(8, 8, 0, 8));
    narrow.add(content, BorderLayout.NORTH);
    JScrollPane pane =
        new JScrollPane(
            narrow,
            JScrollPane.VERTICAL_SCROLLBAR_AS_NEEDED,
            JScrollPane.HORIZONTAL_SCROLLBAR_NEVER);
    pane.setBorder(BorderFactory.createEmptyBorder());
    pane.getVerticalScrollBar().setUnitIncrement(16);
    return pane;
  }

  /** The actions that modules have put in a folder of the layer file, with null for a separator. */
  public static List<? extends @Nullable Action> actions(String folder) {
    return Utilities.actionsForPath("Stipple/" + folder);
  }
}
