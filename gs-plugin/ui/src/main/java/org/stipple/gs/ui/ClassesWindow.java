package org.stipple.gs.ui;

import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Color;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSlider;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Plot;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.PointClass;
import org.stipple.scene.Item;
import org.stipple.scene.Palette;
import org.stipple.scene.Rows;
import org.stipple.scene.Scene;
import org.stipple.viewport.Latest;

/** The plane of the two priors with the mixture on it, the classes' counts, tau, and the ELBO. */
@TopComponent.Description(
    preferredID = "ClassesWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "side", openAtStartup = false, position = 40)
@ActionID(category = "Window", id = "org.stipple.ClassesWindow")
@ActionReference(path = "Menu/Window", position = 40)
@TopComponent.OpenActionRegistration(displayName = "&Classes", preferredID = "ClassesWindow")
public final class ClassesWindow extends WorkspaceWindow {
  private final PriorPlane plane = new PriorPlane();
  private final Plot elbo = new Plot("ELBO, by iteration", new Color(0x76b7b2), 70, "");
  private final JLabel tauLabel = Widgets.label("");
  private final JSlider tau = Widgets.slider("Tau", 0, 1, BayesSettings.DEFAULT.tau(), this::slide);
  private final transient List<JCheckBox> shows = new ArrayList<>();
  private final transient List<JButton> onlies = new ArrayList<>();
  private final transient List<JLabel> counts = new ArrayList<>();

  private final JComponent empty =
      Widgets.scrolling(Widgets.paragraph("Classify a cloud to see its classes here."));
  private final transient Latest planes = new Latest("stipple-plane");
  private final transient Latest tallies = new Latest("stipple-classes");
  private transient @Nullable Item item;
  private boolean refreshing;

  public ClassesWindow() {
    super("Classes");
    JPanel table = new JPanel(new GridBagLayout());
    List<Palette.Entry> entries = PointClass.palette(0).entries();
    for (int entry = 0; entry < entries.size(); entry++) {
      addRow(table, entry, entries.get(entry));
    }
    tau.setToolTipText(
        "A point belongs to its class only if its posterior is above this. Trim and Interpolate leave the others alone.");
    JPanel tauRow = new JPanel(new BorderLayout(8, 0));
    tauRow.add(tauLabel, BorderLayout.WEST);
    tauRow.add(tau);
    JComponent content = Widgets.scrolling(Widgets.column(6, plane, table, tauRow, elbo));
    setLayout(new CardLayout());
    add(empty, "empty");
    add(content, "content");
  }

  @Override
  protected void refresh() {
    Subject subject =
        Subject.classified(workspace)
            .filter(found -> found.item().layer().count() > 0)
            .orElse(null);
    ((CardLayout) getLayout()).show(this, subject == null ? "empty" : "content");
    boolean free = workspace.job().isEmpty() && subject != null && !subject.item().locked();
    tau.setEnabled(free);
    Stream.of(shows, onlies).flatMap(List::stream).forEach(control -> control.setEnabled(free));
    if (subject == null) {
      item = null;
      planes.cancel();
      plane.show(null);
      return;
    }
    if (subject.item().equals(item)) {
      return;
    }
    Item next = subject.item();
    item = next;
    refreshing = true;
    tau.setValue((int) Math.round(100 * subject.tau()));
    refreshing = false;
    tally(next, subject.tau());
    planes.run(
        () -> PriorPlane.Content.of(next),
        shown -> {
          plane.show(shown);
          List<Double> values = shown.classifier().mixture().elbo();
          elbo.setPoints(
              IntStream.range(0, values.size())
                  .<Point2D>mapToObj(i -> new Point2D.Double(i, values.get(i)))
                  .toList());
        });
  }

  private void addRow(JPanel table, int entry, Palette.Entry look) {
    JCheckBox show = new JCheckBox(look.label(), true);
    JButton only = new JButton("Only");
    show.setForeground(new Color(look.rgb()));
    show.setToolTipText("Show or hide this class.");
    show.addActionListener(
        _ ->
            hide(
                entry,
                (hidden, members) ->
                    show.isSelected() ? hidden.minus(members) : hidden.plus(members)));
    only.setName("Only " + look.label());
    only.setToolTipText("Show this class alone; a second time, show all.");
    only.putClientProperty("JButton.buttonType", "toolBarButton");
    only.addActionListener(
        _ ->
            hide(
                entry,
                (hidden, members) -> {
                  Rows others = members.complement(Objects.requireNonNull(item).layer().count());
                  return hidden.equals(others) ? Rows.NONE : others;
                }));
    shows.add(show);
    onlies.add(only);
    counts.add(Widgets.label(""));
    List<JComponent> cells = List.of(show, counts.getLast(), only);
    for (int column = 0; column < cells.size(); column++) {
      cells.get(column).setFocusable(false);
      table.add(
          cells.get(column),
          new GridBagConstraints(
              column,
              entry,
              1,
              1,
              column == 0 ? 1 : 0,
              0,
              column == 0 ? GridBagConstraints.WEST : GridBagConstraints.EAST,
              GridBagConstraints.NONE,
              new Insets(0, column == 0 ? 0 : 6, 0, 0),
              0,
              0));
    }
  }

  private void hide(int entry, BinaryOperator<Rows> change) {
    Item now = item;
    Palette palette = PointClass.palette(tau.getValue() / 100.0);
    if (now != null && workspace.job().isEmpty()) {
      Quick.edit(
          "Show Class",
          scene ->
              scene.change(
                  now,
                  old -> {
                    IntUnaryOperator index = palette.indices(old.points().table());
                    return old.withHidden(
                        change.apply(
                            old.hidden(),
                            Rows.where(
                                old.layer().count(), row -> index.applyAsInt(row) == entry)));
                  }),
          _ -> {});
    }
  }

  /** While the knob is held the change is a draft, so that a drag is one undo step. */
  private void slide(double value) {
    Item now = item;
    if (now != null && !refreshing) {
      UnaryOperator<Scene> change = scene -> scene.change(now, old -> Classes.withTau(old, value));
      Bar.closeAny();
      tally(now, value);
      if (tau.getValueIsAdjusting()) {
        workspace.setDraft(change);
      } else {
        Quick.set("Change Tau", change);
      }
    }
  }

  private void tally(Item of, double at) {
    tauLabel.setText(String.format(Locale.ROOT, "\u03c4 = %.2f", at));
    tallies.run(
        () -> {
          Palette palette = PointClass.palette(at);
          IntUnaryOperator index = palette.indices(of.points().table());
          int[][] tally = {palette.counts(of.points().table()), new int[counts.size()]};
          of.hidden().stream().forEach(row -> tally[1][index.applyAsInt(row)]++);
          return tally;
        },
        tally -> {
          for (int entry = 0; entry < counts.size(); entry++) {
            counts.get(entry).setText(String.format(Locale.ROOT, "%,d", tally[0][entry]));
            shows.get(entry).setSelected(tally[1][entry] < Math.max(1, tally[0][entry]));
          }
        });
  }
}
