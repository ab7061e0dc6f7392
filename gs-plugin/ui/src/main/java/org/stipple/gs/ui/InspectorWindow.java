package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Insets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.AbstractButton;
import javax.swing.Action;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Overrule;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.training.Run;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Table;
import org.stipple.scene.select.Eye;
import org.stipple.viewport.Latest;
import org.stipple.viewport.Overlay;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Tint;

/** What BA-GS made of the one point or splat that is selected, and the buttons that overrule it. */
@TopComponent.Description(
    preferredID = "InspectorWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "side", openAtStartup = false, position = 50)
@ActionID(category = "Window", id = "org.stipple.InspectorWindow")
@ActionReference(path = "Menu/Window", position = 50)
@TopComponent.OpenActionRegistration(displayName = "&Inspector", preferredID = "InspectorWindow")
public final class InspectorWindow extends WorkspaceWindow {
  private static final int ELLIPSOID_PIXELS = 36;

  private final JLabel heading = Widgets.label("");
  private final JPanel details = new JPanel(new BorderLayout());
  private final transient Latest finding = new Latest("stipple-inspector");
  private transient Optional<Placed> inspected = Optional.empty();
  private transient @Nullable Findings findings;

  public InspectorWindow() {
    super("Inspector");
    heading.setFont(heading.getFont().deriveFont(Font.BOLD));
    List<Component> classes = new ArrayList<>();
    for (PointClass kind : PointClass.values()) {
      classes.add(button(ReviewActions.overrule(kind), kind.name()));
      classes.getLast().setForeground(new Color(kind.rgb()));
    }
    classes.add(button(ReviewActions.overrule(null), "Auto"));
    add(
        Widgets.scrolling(
            Widgets.column(
                6,
                heading,
                Widgets.labelled("Overrule", Widgets.row(classes.toArray(Component[]::new))),
                Widgets.labelled(
                    "Least certain",
                    Widgets.row(
                        button(ReviewActions.previousDoubt(), "Back"),
                        button(ReviewActions.nextDoubt(), "Next"))),
                details)));
    Viewer.viewport()
        .addOverlay(
            new Overlay() {
              @Override
              public void paint(Graphics2D graphics, Eye eye) {
                mark(new Sketch(graphics, eye));
              }
            });
    // Picking one point of a classified layer brings an open inspector to the front.
    workspace.addListener(
        () -> {
          Optional<Placed> now = single();
          if (isOpened()
              && !isShowing()
              && now.isPresent()
              && !now.map(placed -> placed.item().selected())
                  .equals(inspected.map(placed -> placed.item().selected()))) {
            inspected = now;
            findings = null;
            requestVisible();
          }
        });
    show(null);
  }

  @Override
  protected void refresh() {
    Optional<Placed> now = single();
    heading.setText(
        workspace
            .active()
            .filter(item -> !item.selected().isEmpty())
            .map(InspectorWindow::title)
            .orElse("Nothing is selected"));
    if (now.isEmpty()) {
      finding.cancel();
      if (findings != null) {
        show(null);
      }
    } else if (!now.equals(inspected) || findings == null) {
      Placed placed = now.get();
      List<View> views =
          Subject.of(workspace, placed.item()).views().map(Views::list).orElse(List.of());
      Supplier<TrainingSettings> settings =
          () ->
              placed
                  .item()
                  .attachment(Run.class)
                  .map(run -> run.plan().settings())
                  .orElseGet(() -> TrainDialog.remembered(Math.max(1, views.size())));
      finding.run(
          () ->
              Findings.of(
                  placed,
                  placed.item().selected().stream().findFirst().orElseThrow(),
                  views,
                  settings.get()),
          this::show);
    }
    inspected = now;
  }

  private Optional<Placed> single() {
    return workspace
        .active()
        .filter(item -> item.selected().count() == 1)
        .map(workspace.scene()::place);
  }

  private static String title(Item item) {
    int row = item.selected().stream().findFirst().orElseThrow();
    Table table = item.points().table();
    if (item.selected().count() > 1) {
      return String.format(
          Locale.ROOT, "%,d %s are selected", item.selected().count(), item.layer().kind());
    }
    if (!Subject.hasClasses(item) || table.column(Classifier.POSTERIOR).get(row) == 0) {
      return "It has no class";
    }
    PointClass kind = PointClass.of(table, row);
    return "Class "
        + kind.label()
        + (table.has(Overrule.COLUMN) && table.column(Overrule.COLUMN).get(row) > 0
            ? ", by you"
            : kind.members(table, Subject.of(Workspace.get(), item).tau()).test(row)
                ? ""
                : ", undecided");
  }

  private static AbstractButton button(Action action, String text) {
    AbstractButton button = ((WorkspaceAction) action).button();
    button.setText(text);
    button.setFocusable(false);
    button.putClientProperty("JComponent.minimumWidth", 0);
    button.setMargin(new Insets(2, 2, 2, 2));
    return button;
  }

  private void show(@Nullable Findings next) {
    findings = next;
    details.removeAll();
    details.add(
        next == null
            ? Widgets.paragraph(
                "Click a point or a splat to inspect it, or press N for the least certain. The keys 1 to 4 overrule the selection's class, and 0 takes that back.")
            : new FindingsView(next));
    details.revalidate();
    details.repaint();
    Viewer.viewport().repaint();
  }

  /** The ellipsoid is about a pixel in size, so it is drawn enlarged. */
  private void mark(Sketch sketch) {
    if (findings != null && isShowing()) {
      Vector3d at = findings.placed().position(findings.row());
      List<Vector3d> axes = findings.axes();
      double zoom =
          axes.isEmpty()
              ? 0
              : ELLIPSOID_PIXELS
                  * sketch.eye().pixelSize(sketch.eye().project(at).z)
                  / axes.getFirst().length();
      for (int k = 0; k < axes.size(); k++) {
        sketch.lines(
            Sketch.ring(
                at,
                axes.get(k).mul(zoom, new Vector3d()),
                axes.get((k + 1) % 3).mul(zoom, new Vector3d())),
            Color.WHITE);
      }
      sketch.dot(at, 3, new Color(Tint.SELECTION));
    }
  }
}
