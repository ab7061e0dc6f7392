package org.stipple.editor;

import java.util.List;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.SwingUtilities;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.scene.Item;
import org.stipple.scene.PointLayer;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Histogram;
import org.stipple.scene.select.Regions;
import org.stipple.viewport.Latest;

/** The histogram of any of the active layer's columns. Dragging across it selects that range. */
@TopComponent.Description(
    preferredID = "HistogramWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "side", openAtStartup = false, position = 70)
@ActionID(category = "Window", id = "org.stipple.HistogramWindow")
@ActionReferences({
  @ActionReference(path = "Menu/Window", position = 70),
  @ActionReference(path = "Menu/Select", position = 180),
  @ActionReference(path = "Shortcuts", name = "D-H")
})
@TopComponent.OpenActionRegistration(displayName = "&Histogram", preferredID = "HistogramWindow")
public final class HistogramWindow extends WorkspaceWindow {
  private final JComboBox<String> columns = Widgets.choice(List.of(), name -> name);
  private final JCheckBox logarithmic = new JCheckBox("Logarithmic counts");
  private final HistogramView view = new HistogramView(this::select);
  private final transient Latest counting = new Latest("stipple-histogram");
  private transient List<Object> shown = List.of();
  private transient List<String> names = List.of();

  public HistogramWindow() {
    super("Histogram");
    columns.addActionListener(_ -> SwingUtilities.invokeLater(this::refresh));
    logarithmic.addActionListener(_ -> view.setLogarithmic(logarithmic.isSelected()));
    add(
        Widgets.scrolling(
            Widgets.column(
                8,
                Widgets.labelled("Column", columns),
                view,
                logarithmic,
                Widgets.paragraph(
                    "Drag across the bars to select that range in the active layer. Shift adds, Ctrl removes, and both intersect."))));
  }

  @Override
  protected void refresh() {
    Item item =
        workspace
            .active()
            .filter(active -> active.layer() instanceof PointLayer && active.layer().count() > 0)
            .orElse(null);
    List<String> next = item == null ? List.of() : item.points().table().shownNames();
    if (!next.equals(names)) {
      Object chosen = columns.getSelectedItem();
      names = next;
      columns.removeAllItems();
      names.forEach(columns::addItem);
      columns.setSelectedIndex(
          names.isEmpty()
              ? -1
              : Math.max(0, chosen instanceof String name ? names.indexOf(name) : 0));
    }
    if (item == null) {
      counting.cancel();
      shown = List.of();
      view.show(null);
    } else if (!shown.equals(List.of(item, column()))) {
      String column = column();
      shown = List.of(item, column);
      counting.run(() -> Histogram.of(item, column), view::show);
    }
  }

  private String column() {
    return names.get(columns.getSelectedIndex());
  }

  private void select(Combine how, double low, double high) {
    String column = column();
    Selecting.select(
        how, placed -> Regions.range(placed.item().points().table().column(column), low, high));
  }
}
