package org.stipple.editor.outliner;

import java.beans.PropertyVetoException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.netbeans.swing.outline.Outline;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.Actions;
import org.openide.explorer.ExplorerManager;
import org.openide.explorer.ExplorerUtils;
import org.openide.explorer.view.OutlineView;
import org.openide.nodes.AbstractNode;
import org.openide.nodes.Children;
import org.openide.nodes.Node;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;

/**
 * The outliner: the document's layers under their groups, each with a box to show it and one to
 * lock it.
 */
@TopComponent.Description(
    preferredID = "LayersWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "outliner", openAtStartup = true, position = 20)
@ActionID(category = "Window", id = "org.stipple.LayersWindow")
@ActionReference(path = "Menu/Window", position = 20)
@TopComponent.OpenActionRegistration(displayName = "&Layers", preferredID = "LayersWindow")
public final class LayersWindow extends WorkspaceWindow implements ExplorerManager.Provider {

  private final ExplorerManager manager = new ExplorerManager();
  private final OutlineView view = new OutlineView("Layer");
  private final transient Map<Long, LayerNode> nodes = new HashMap<>();
  private transient List<List<Object>> structure = List.of();
  private boolean refreshing;

  public LayersWindow() {
    super("Layers");
    view.setPropertyColumns(LayerSheet.VISIBLE, "Show", LayerSheet.LOCKED, "Lock");
    view.setBorder(BorderFactory.createEmptyBorder());
    view.setQuickSearchAllowed(false);
    view.setDragSource(false);
    view.setDropTarget(false);
    view.setTreeSortable(false);
    Outline outline = view.getOutline();
    outline.setRootVisible(false);
    outline.setColumnHidingAllowed(false);
    outline.setShowGrid(false);
    outline.getTableHeader().setReorderingAllowed(false);
    for (int column = 1; column <= 2; column++) {
      int width =
          outline.getFontMetrics(outline.getFont()).stringWidth(outline.getColumnName(column)) + 10;
      outline.getColumnModel().getColumn(column).setMinWidth(width);
      outline.getColumnModel().getColumn(column).setMaxWidth(width);
    }
    outline.registerKeyboardAction(
        Actions.forID("Layer", "org.stipple.deleteLayer"),
        KeyStroke.getKeyStroke("DELETE"),
        WHEN_FOCUSED);
    outline.registerKeyboardAction(
        Actions.forID("Layer", "org.stipple.rename"), KeyStroke.getKeyStroke("F2"), WHEN_FOCUSED);
    outline.registerKeyboardAction(
        _ -> workspace.chosen().forEach(item -> LayerSheet.setVisible(item, !item.visible())),
        KeyStroke.getKeyStroke("SPACE"),
        WHEN_FOCUSED);
    manager.addPropertyChangeListener(
        change -> {
          if (!refreshing && ExplorerManager.PROP_SELECTED_NODES.equals(change.getPropertyName())) {
            choose();
          }
        });
    associateLookup(ExplorerUtils.createLookup(manager, getActionMap()));
    add(view);
  }

  @Override
  public ExplorerManager getExplorerManager() {
    return manager;
  }

  @Override
  protected void refresh() {
    // Rows that are being dragged are shown as a group with no name.
    List<Group> groups =
        workspace.shown().groups().stream().filter(group -> !group.name().isEmpty()).toList();
    List<List<Object>> next =
        groups.stream()
            .map(
                group ->
                    List.<Object>of(
                        group.items().size() > 1 ? group.name() : "",
                        group.items().stream().map(Item::id).toList()))
            .toList();
    refreshing = true;
    try {
      if (!next.equals(structure)) {
        structure = next;
        rebuild(groups);
      }
      groups.forEach(
          group ->
              group
                  .items()
                  .forEach(
                      item ->
                          Objects.requireNonNull(nodes.get(item.id()))
                              .show(new Placed(item, group.transform()))));
      Node[] chosen =
          workspace.chosen().stream()
              .map(item -> nodes.get(item.id()))
              .filter(Objects::nonNull)
              .toArray(Node[]::new);
      if (!Set.of(chosen).equals(Set.of(manager.getSelectedNodes()))) {
        manager.setSelectedNodes(chosen);
      }
    } catch (PropertyVetoException e) {
      throw new IllegalStateException(e);
    } finally {
      refreshing = false;
    }
  }

  private void rebuild(List<Group> groups) {
    nodes.values().forEach(LayerNode::release);
    nodes.clear();
    Children.Array top = new Children.Array();
    for (Group group : groups) {
      Node[] layers =
          group.items().stream()
              .map(
                  item ->
                      nodes.computeIfAbsent(
                          item.id(), _ -> new LayerNode(new Placed(item, group.transform()))))
              .toArray(Node[]::new);
      top.add(layers.length == 1 ? layers : new Node[] {new GroupNode(group.name(), layers)});
    }
    manager.setRootContext(new AbstractNode(top));
    SwingUtilities.invokeLater(
        () ->
            Arrays.stream(manager.getRootContext().getChildren().getNodes())
                .forEach(view::expandNode));
  }

  /**
   * Those that were chosen before stay first, so that the active layer is the one that was clicked
   * first.
   */
  private void choose() {
    List<Long> before = workspace.chosen().stream().map(Item::id).toList();
    List<Item> items =
        Arrays.stream(manager.getSelectedNodes())
            .flatMap(
                node ->
                    node instanceof GroupNode
                        ? Arrays.stream(node.getChildren().getNodes())
                        : Stream.of(node))
            .distinct()
            .filter(LayerNode.class::isInstance)
            .map(node -> ((LayerNode) node).placed().item())
            .sorted(
                Comparator.comparingInt(
                    item -> before.contains(item.id()) ? before.indexOf(item.id()) : before.size()))
            .toList();
    // What is highlighted must end as what the keys work on, also when that has not changed.
    Quick.inTurn(
        () -> {
          if (!items.isEmpty()) {
            workspace.choose(items);
          }
          SwingUtilities.invokeLater(this::refresh);
        });
  }
}
