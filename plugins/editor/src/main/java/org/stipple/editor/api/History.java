package org.stipple.editor.api;

import javax.swing.event.ChangeListener;
import org.openide.awt.UndoRedo;
import org.openide.util.ChangeSupport;

/** The document's history, as the platform's Undo and Redo see it. Both wait while a job runs. */
final class History implements UndoRedo {
  static final History INSTANCE = new History();

  private final Workspace workspace = Workspace.get();
  private final ChangeSupport changes = new ChangeSupport(this);

  private History() {
    workspace.addListener(changes::fireChange);
  }

  @Override
  public boolean canUndo() {
    return workspace.job().isEmpty() && workspace.document().undoName().isPresent();
  }

  @Override
  public boolean canRedo() {
    return workspace.job().isEmpty() && workspace.document().redoName().isPresent();
  }

  @Override
  public void undo() {
    Quick.inTurn(
        () -> {
          if (canUndo()) {
            Messages.status("Undid " + getUndoPresentationName() + ".");
            workspace.document().undo();
          }
        });
  }

  @Override
  public void redo() {
    Quick.inTurn(
        () -> {
          if (canRedo()) {
            Messages.status("Redid " + getRedoPresentationName() + ".");
            workspace.document().redo();
          }
        });
  }

  @Override
  public String getUndoPresentationName() {
    return workspace.document().undoName().orElse("");
  }

  @Override
  public String getRedoPresentationName() {
    return workspace.document().redoName().orElse("");
  }

  @Override
  public void addChangeListener(ChangeListener listener) {
    changes.addChangeListener(listener);
  }

  @Override
  public void removeChangeListener(ChangeListener listener) {
    changes.removeChangeListener(listener);
  }
}
