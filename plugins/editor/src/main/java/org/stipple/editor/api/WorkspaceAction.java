package org.stipple.editor.api;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Insets;
import java.awt.event.ActionEvent;
import java.awt.event.KeyEvent;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.AbstractAction;
import javax.swing.AbstractButton;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenuItem;
import javax.swing.JToggleButton;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;
import org.jspecify.annotations.Nullable;
import org.openide.awt.Actions;
import org.openide.awt.Mnemonics;
import org.openide.util.actions.Presenter;
import org.stipple.scene.Item;
import org.stipple.viewport.Tool;

/**
 * An action that follows the workspace: while it cannot apply it is disabled, and its tip says why.
 */
public final class WorkspaceAction extends AbstractAction
    implements Presenter.Toolbar, Presenter.Menu, Presenter.Popup {
  private final String purpose;
  private final Needs needs;
  private final Consumer<Workspace> work;
  private @Nullable BooleanSupplier checked;
  private @Nullable Icon glyph;

  /**
   * The name may mark its mnemonic with an ampersand. This one may also be done while a job runs.
   */
  public WorkspaceAction(String name, String purpose, Needs needs, Consumer<Workspace> work) {
    super(name);
    this.purpose = purpose;
    this.needs = needs;
    this.work = work;
    SwingUtilities.invokeLater(
        () -> {
          Workspace.get().addListener(this::refresh);
          addPropertyChangeListener(
              change -> {
                if (ACCELERATOR_KEY.equals(change.getPropertyName())) {
                  refresh();
                }
              });
          refresh();
        });
  }

  /** One that waits until no job runs. */
  public static WorkspaceAction of(
      String name, String purpose, Needs needs, Consumer<Workspace> work) {
    return new WorkspaceAction(name, purpose, Needs.IDLE.and(needs), work);
  }

  /** The same, on the active item. */
  public static WorkspaceAction onItem(
      String name, String purpose, Needs needs, Consumer<Item> work) {
    return of(
        name,
        purpose,
        Needs.LAYER.and(needs),
        workspace -> work.accept(workspace.active().orElseThrow()));
  }

  /**
   * One that takes up a tool, and is checked while that is in hand.
   *
   * @param hint what the status bar then says
   * @param glyph the strokes of its icon, as {@link Glyph} describes them
   */
  public static WorkspaceAction tool(
      String name, String purpose, String hint, String glyph, Needs needs, Supplier<Tool> make) {
    WorkspaceAction action =
        new WorkspaceAction(
            name,
            purpose,
            needs,
            _ -> {
              Bar.closeAny();
              Viewer.take(name, hint, make);
            });
    action.glyph = new Glyph(glyph);
    return action.checked(() -> Viewer.toolName().equals(name));
  }

  /** Makes it a switch, which is on while the test holds. */
  public WorkspaceAction checked(BooleanSupplier test) {
    checked = test;
    putValue(SELECTED_KEY, false);
    return this;
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    if (!isTyping()) {
      Quick.inTurn(() -> needs.attempt(plainName(), () -> work.accept(Workspace.get())));
    }
    refresh();
  }

  /** A key that comes while quick work runs is judged in its turn, by what that work leaves. */
  @Override
  public boolean isEnabled() {
    return enabled || (Quick.isBusy() && EventQueue.getCurrentEvent() instanceof KeyEvent);
  }

  @Override
  public Component getToolbarPresenter() {
    AbstractButton button = button();
    button.setFocusable(false);
    button.setMargin(glyph == null ? new Insets(4, 8, 4, 8) : new Insets(3, 4, 3, 4));
    return button;
  }

  /** A button for any panel. */
  public AbstractButton button() {
    AbstractButton button = checked == null ? new JButton(this) : new JToggleButton(this);
    button.setText(glyph == null ? String.valueOf(getValue(NAME)).replace("&", "") : "");
    button.setIcon(glyph);
    button.getAccessibleContext().setAccessibleName(plainName());
    return button;
  }

  @Override
  public JMenuItem getMenuPresenter() {
    JMenuItem item = checked == null ? new JMenuItem(this) : new JCheckBoxMenuItem(this);
    Mnemonics.setLocalizedText(item, String.valueOf(getValue(NAME)));
    return item;
  }

  @Override
  public JMenuItem getPopupPresenter() {
    return getMenuPresenter();
  }

  private String plainName() {
    return String.valueOf(getValue(NAME)).replace("&", "").replace("...", "");
  }

  /** A key with no modifier belongs to the text that is being edited, if there is one. */
  private static boolean isTyping() {
    return EventQueue.getCurrentEvent() instanceof KeyEvent key
        && !key.isControlDown()
        && !key.isMetaDown()
        && key.getComponent() instanceof JTextComponent text
        && text.isEditable();
  }

  private void refresh() {
    Optional<String> reason = needs.obstacle(Workspace.get());
    String key =
        getValue(ACCELERATOR_KEY) instanceof KeyStroke stroke
            ? " (" + Actions.keyStrokeToString(stroke) + ")"
            : "";
    setEnabled(reason.isEmpty());
    putValue(
        SHORT_DESCRIPTION,
        (glyph == null ? "" : plainName() + key + ": ")
            + purpose
            + reason.map(text -> " " + text).orElse(""));
    if (checked != null) {
      putValue(SELECTED_KEY, checked.getAsBoolean());
    }
  }
}
