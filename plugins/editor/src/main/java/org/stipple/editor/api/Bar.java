package org.stipple.editor.api;

import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Scene;
import org.stipple.viewport.Latest;

/**
 * A strip over the viewport, in which a change is looked at and adjusted before it is made. The
 * camera stays free. One is open at a time, and an edit or a job closes it unless it is lasting.
 */
public final class Bar {
  private static @Nullable Bar open;

  private final JPanel panel = new JPanel(new BorderLayout(8, 0));
  private final JLabel text = Widgets.label("");
  private final JPanel controls = new JPanel(new FlowLayout(FlowLayout.RIGHT, 6, 0));
  private final Latest drafts = new Latest("stipple-draft");
  private final Scene over = Workspace.get().scene();
  private Runnable closing = () -> {};
  private boolean lasting;
  private UnaryOperator<Scene> kept = UnaryOperator.identity();

  static {
    Workspace workspace = Workspace.get();
    workspace.addListener(
        () -> {
          if (open != null
              && !open.lasting
              && (!open.over.equals(workspace.scene()) || workspace.job().isPresent())) {
            closeAny();
          }
        });
    workspace
        .document()
        .addListener(
            () -> {
              if (open != null && open.lasting) {
                workspace.setDraft(open.kept);
              }
            });
  }

  public Bar() {
    panel.setBorder(BorderFactory.createEmptyBorder(3, 8, 3, 2));
    panel.add(text);
    panel.add(controls, BorderLayout.EAST);
  }

  /** The one that is open. */
  public static Optional<JComponent> shown() {
    return Optional.ofNullable(open).map(bar -> bar.panel);
  }

  /** Whether one is open that an edit would close. */
  public static boolean isProposing() {
    return open != null && !open.lasting;
  }

  public static void closeAny() {
    Bar bar = open;
    if (bar != null) {
      open = null;
      bar.drafts.cancel();
      bar.closing.run();
      Workspace.get().setDraft(UnaryOperator.identity());
    }
  }

  /** The user closes it, and what the status bar said of it no longer holds. */
  public static void cancel() {
    if (isProposing()) {
      Messages.status("");
    }
    closeAny();
  }

  /** Opens a bar that shows a change, and makes it on Apply. */
  public static void propose(
      String name, String question, UnaryOperator<Scene> draft, Runnable apply) {
    Bar bar = new Bar().say(name + ": " + question);
    bar.button("Apply", apply);
    bar.open("Cancel");
    Workspace.get().setDraft(draft);
  }

  public Bar say(String words) {
    text.setText(words);
    text.setToolTipText(Widgets.tip(words));
    return this;
  }

  public <C extends JComponent> C add(C control) {
    controls.add(control);
    return control;
  }

  /** Controls that need a row of their own. */
  public void addBelow(JComponent row) {
    panel.add(row, BorderLayout.SOUTH);
  }

  public JButton button(String label, Runnable action) {
    JButton button = add(new JButton(label));
    button.setFocusable(false);
    button.addActionListener(
        _ ->
            Quick.inTurn(
                () -> {
                  if (isOpen()) {
                    action.run();
                  }
                }));
    return button;
  }

  public Bar lasting() {
    lasting = true;
    return this;
  }

  /** Shows a draft that a lasting bar keeps through edits. */
  public void keepDraft(UnaryOperator<Scene> draft) {
    kept = draft;
    Workspace.get().setDraft(draft);
  }

  public Bar onClose(Runnable action) {
    closing = action;
    return this;
  }

  /** Adds the button that closes it, and shows it. */
  public void open(String close) {
    button(close, Bar::cancel);
    closeAny();
    open = this;
    Workspace.get().changed();
  }

  public boolean isOpen() {
    return equals(open);
  }

  /**
   * Works something out off the Swing thread, and shows the newest result while the bar is open.
   */
  public <T> void update(Supplier<T> work, Consumer<T> show) {
    drafts.run(work, show);
  }
}
