package org.stipple.editor.api;

import java.awt.Component;
import java.awt.Insets;
import java.awt.event.ActionEvent;
import java.util.Optional;
import javax.swing.AbstractAction;
import javax.swing.JButton;
import javax.swing.SwingUtilities;
import org.openide.util.actions.Presenter;

/**
 * An action that follows the workspace: while it cannot apply it is disabled, and its tip says why.
 */
public abstract class WorkspaceAction extends AbstractAction implements Presenter.Toolbar {
  private final String purpose;

  /** The name may mark its mnemonic with an ampersand. */
  @SuppressWarnings("this-escape") // Subclasses have no state, and the listener runs only later.
  protected WorkspaceAction(String name, String purpose) {
    super(name);
    this.purpose = purpose;
    SwingUtilities.invokeLater(
        () -> {
          Workspace.get().addListener(this::refresh);
          refresh();
        });
  }

  /** Why it cannot apply to the document as it is, if it cannot. */
  protected Optional<String> obstacle(Workspace workspace) {
    return Optional.empty();
  }

  protected boolean waitsForJobs() {
    return true;
  }

  protected abstract void perform(Workspace workspace);

  @Override
  public final void actionPerformed(ActionEvent event) {
    if (reason().isEmpty()) {
      perform(Workspace.get());
    }
  }

  @Override
  public Component getToolbarPresenter() {
    JButton button = new JButton(this);
    button.setText(String.valueOf(getValue(NAME)).replace("&", ""));
    button.setFocusable(false);
    button.setMargin(new Insets(4, 10, 4, 10));
    return button;
  }

  private Optional<String> reason() {
    Workspace workspace = Workspace.get();
    return workspace
        .job()
        .filter(_ -> waitsForJobs())
        .map(job -> job.name() + " is running.")
        .or(() -> obstacle(workspace));
  }

  private void refresh() {
    Optional<String> reason = reason();
    setEnabled(reason.isEmpty());
    putValue(SHORT_DESCRIPTION, reason.map(text -> purpose + " " + text).orElse(purpose));
  }
}
