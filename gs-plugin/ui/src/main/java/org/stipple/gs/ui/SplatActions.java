package org.stipple.gs.ui;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.PointClass;
import org.stipple.gs.splats.FlatSplats;
import org.stipple.gs.splats.Floaters;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.StateColumns;
import org.stipple.scene.Colouring;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;

/** Making and cleaning splats. */
public final class SplatActions {
  private static final Needs SPLATS =
      Needs.item(item -> item.layer() instanceof SplatLayer, "First choose a layer of splats.");

  private SplatActions() {}

  @ActionID(category = "Splats", id = "org.stipple.fitSplats")
  @ActionRegistration(displayName = "Fit Splats to Points", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 600)
  public static Action fitSplats() {
    return WorkspaceAction.of(
        "&Fit Splats to Points",
        "Make a flat splat of each point, with no photos.",
        Subject.CLOUD,
        workspace -> fit(Subject.cloud(workspace).orElseThrow()));
  }

  @ActionID(category = "Splats", id = "org.stipple.floaters")
  @ActionRegistration(displayName = "Find Floaters", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 610)
  public static Action floaters() {
    return WorkspaceAction.onItem(
        "Find Fl&oaters",
        "Propose what floats apart from the rest, of the selection or else of all.",
        Needs.ROWS,
        item ->
            Job.start(
                "Find Floaters",
                job -> new Floaters(item.points(), job),
                floaters -> new FloatersBar(item, floaters).open()));
  }

  @ActionID(category = "Splats", id = "org.stipple.grade")
  @ActionRegistration(displayName = "Adjust Colour and Opacity", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 620)
  public static Action grade() {
    return WorkspaceAction.onItem(
        "&Adjust Colour and Opacity",
        "Change the selected splats, or else all.",
        SPLATS.and(Needs.ROWS),
        item -> new GradeBar(item).open());
  }

  @ActionID(category = "Splats", id = "org.stipple.hideShell")
  @ActionRegistration(displayName = "Hide Shell", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 630, separatorAfter = 631)
  public static Action hideShell() {
    return WorkspaceAction.onItem(
        "&Hide Shell",
        "Move the soft backdrop of the active splats to a hidden layer.",
        Needs.item(
                item ->
                    item.layer() instanceof SplatLayer splats
                        && splats.table().has(ShellMark.COLUMN),
                "First choose splats that have a shell.")
            .and(Needs.UNLOCKED),
        SplatActions::hideShell);
  }

  @ActionID(category = "Splats", id = "org.stipple.nextStyle")
  @ActionRegistration(displayName = "Splats, Centres or Rings", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 700),
    @ActionReference(path = "Shortcuts", name = "J")
  })
  public static Action nextStyle() {
    return WorkspaceAction.onItem(
        "&Splats, Centres or Rings",
        "Draw the active splats in the next way.",
        SPLATS,
        item -> {
          List<String> styles = item.points().styles();
          String next =
              styles.get((Math.max(0, styles.indexOf(item.look().style())) + 1) % styles.size());
          Quick.set("Draw As", scene -> scene.change(item, old -> old.withStyle(next)));
          Messages.status("Drawn as %s.", next);
        });
  }

  @ActionID(category = "Splats", id = "org.stipple.byClass")
  @ActionRegistration(displayName = "Colour by Class", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 710)
  public static Action byClass() {
    return colouring(
        "Colour by Class",
        Classifier.CLASS,
        "First classify the points.",
        item -> PointClass.palette(Subject.of(Workspace.get(), item).tau()));
  }

  @ActionID(category = "Splats", id = "org.stipple.byUncertainty")
  @ActionRegistration(displayName = "Colour by Uncertainty", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 720)
  public static Action byUncertainty() {
    return colouring(
        "Colour by &Uncertainty",
        StateColumns.UNCERTAINTY,
        "Only splats that were trained here have one.",
        item -> item.colouringBy(StateColumns.UNCERTAINTY));
  }

  /** A name for new splats in a group. */
  static String newName(Group group) {
    long earlier =
        group.items().stream().filter(item -> item.layer() instanceof SplatLayer).count();
    return earlier == 0 ? "Splats" : "Splats " + (earlier + 1);
  }

  /**
   * Puts splats in a group. Its points and earlier splats are hidden, as they would cover the new
   * ones.
   */
  static Scene adding(Scene scene, Group group, Item splats) {
    return scene.with(
        scene
            .group(group.id())
            .orElse(group)
            .map(item -> item.layer() instanceof PointLayer ? item.withVisible(false) : item)
            .with(splats));
  }

  private static Action colouring(
      String name, String column, String otherwise, Function<Item, Colouring> colouring) {
    Predicate<Item> isOn =
        item -> item.colouring().filter(now -> now.column().equals(column)).isPresent();
    return WorkspaceAction.onItem(
            name,
            "Colour the active layer by its " + column + ".",
            Needs.item(
                item -> item.layer() instanceof PointLayer points && points.table().has(column),
                otherwise),
            item ->
                Quick.set(
                    "Colour By",
                    scene ->
                        scene.withItem(
                            item.withColouring(isOn.test(item) ? null : colouring.apply(item)))))
        .checked(() -> Workspace.get().active().filter(isOn).isPresent());
  }

  private static void fit(Subject subject) {
    Item points = subject.item();
    Job.start(
        "Fit Splats",
        job -> {
          SplatLayer splats = FlatSplats.of((PointCloud) points.points().only(points.scope()), job);
          return Item.of(
                  newName(subject.group()),
                  splats.withTable(splats.table().asWorking(Classifier.columns())))
              .withAttachment(
                  points.attachment(Classes.class).orElse(new Classes(subject.tau(), null)));
        },
        splats -> {
          Workspace.get()
              .document()
              .edit("Fit Splats", scene -> adding(scene, subject.group(), splats));
          Workspace.get().activate(splats);
          Messages.status("Fitted %,d flat splats.", splats.layer().count());
        });
  }

  private static void hideShell(Item item) {
    SplatLayer splats = (SplatLayer) item.layer();
    Quick.edit(
        "Hide Shell",
        scene -> {
          if (!ShellMark.divides(splats)) {
            throw new StippleException("These splats are all shell, or have none.");
          }
          return scene.with(
              scene
                  .groupOf(item)
                  .with(item.withLayer(ShellMark.rest(splats)))
                  .with(
                      Item.of(item.name() + " shell", ShellMark.shell(splats)).withVisible(false)));
        },
        scene -> {
          Workspace.get().activate(item);
          Messages.status(
              "Hid the shell's %,d splats.",
              splats.count() - scene.item(item.id()).orElseThrow().layer().count());
        });
  }
}
