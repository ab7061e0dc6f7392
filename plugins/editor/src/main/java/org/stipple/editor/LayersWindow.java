package org.stipple.editor;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Locale;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JCheckBox;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.UndoRedo;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Group;
import org.stipple.scene.Item;

/**
 * The document's layers, under their groups. A click selects one, and its box or the space bar
 * shows or hides it.
 */
@TopComponent.Description(
    preferredID = "LayersWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "layers", openAtStartup = true)
@ActionID(category = "Window", id = "org.stipple.editor.LayersWindow")
@ActionReference(path = "Menu/Window", position = 20)
@TopComponent.OpenActionRegistration(displayName = "&Layers", preferredID = "LayersWindow")
public final class LayersWindow extends TopComponent {
  private static final int BOX_WIDTH = 40;

  /** A layer, or with no item the heading of a group of several. */
  private record Row(Group group, @Nullable Item item) {
    @Override
    public String toString() {
      return item == null ? group.name() : item.name();
    }
  }

  private final Workspace workspace = Workspace.get();
  private final DefaultListModel<Row> rows = new DefaultListModel<>();
  private final JList<Row> list = new JList<>(rows);
  private boolean refreshing;

  public LayersWindow() {
    setName("Layers");
    setLayout(new BorderLayout());
    list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    list.setCellRenderer((_, row, _, selected, _) -> cell(row, selected));
    list.addListSelectionListener(
        _ -> {
          if (!refreshing && list.getSelectedValue() instanceof Row(Group _, Item item)) {
            SwingUtilities.invokeLater(
                () -> Optional.ofNullable(item).ifPresent(workspace::select));
          }
        });
    list.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            int index = list.locationToIndex(event.getPoint());
            if (index >= 0
                && event.getX() < BOX_WIDTH
                && list.getCellBounds(index, index).contains(event.getPoint())) {
              toggle(rows.get(index));
            }
          }
        });
    list.registerKeyboardAction(
        _ -> Optional.ofNullable(list.getSelectedValue()).ifPresent(this::toggle),
        KeyStroke.getKeyStroke("SPACE"),
        WHEN_FOCUSED);
    JScrollPane pane =
        new JScrollPane(
            list, JScrollPane.VERTICAL_SCROLLBAR_AS_NEEDED, JScrollPane.HORIZONTAL_SCROLLBAR_NEVER);
    pane.setBorder(BorderFactory.createEmptyBorder());
    add(pane);
    workspace.addListener(this::refresh);
    refresh();
  }

  @Override
  public UndoRedo getUndoRedo() {
    return History.INSTANCE;
  }

  /** A layer that is only a job's preview is not in the document, and cannot be hidden. */
  private void toggle(Row row) {
    workspace
        .document()
        .scene()
        .items()
        .filter(item -> row.item() != null && item.id() == row.item().id())
        .findFirst()
        .ifPresent(
            item ->
                workspace
                    .document()
                    .edit(
                        item.visible() ? "Hide Layer" : "Show Layer",
                        scene -> scene.withItem(item.withVisible(!item.visible()))));
  }

  private void refresh() {
    refreshing = true;
    rows.clear();
    long selected = workspace.selected().map(Item::id).orElse(0L);
    for (Group group : workspace.shown().groups()) {
      if (group.items().size() > 1) {
        rows.addElement(new Row(group, null));
      }
      for (Item item : group.items()) {
        rows.addElement(new Row(group, item));
        if (item.id() == selected) {
          list.setSelectedIndex(rows.size() - 1);
        }
      }
    }
    refreshing = false;
  }

  private Component cell(Row row, boolean selected) {
    Item item = row.item();
    JPanel cell = new JPanel(new BorderLayout(6, 0));
    cell.setBackground(selected ? list.getSelectionBackground() : list.getBackground());
    cell.setBorder(
        BorderFactory.createEmptyBorder(
            3, item != null && row.group().items().size() > 1 ? 18 : 6, 3, 8));
    JLabel name = new JLabel();
    name.putClientProperty("html.disable", true);
    name.setText(row.toString());
    name.setForeground(selected ? list.getSelectionForeground() : list.getForeground());
    cell.add(name);
    if (item == null) {
      name.setFont(name.getFont().deriveFont(Font.BOLD));
    } else {
      JCheckBox visible = new JCheckBox("", item.visible());
      visible.setOpaque(false);
      JLabel count = new JLabel(String.format(Locale.ROOT, "%,d", item.layer().count()));
      count.setForeground(name.getForeground());
      cell.add(visible, BorderLayout.WEST);
      cell.add(count, BorderLayout.EAST);
    }
    // No wider than the list, so that a long name is shortened and the count stays in sight.
    cell.setPreferredSize(new Dimension(0, cell.getPreferredSize().height));
    return cell;
  }
}
