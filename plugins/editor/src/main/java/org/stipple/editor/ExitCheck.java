package org.stipple.editor;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.openide.LifecycleManager;
import org.openide.modules.OnStop;
import org.openide.util.Mutex;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Projects;
import org.stipple.editor.api.Recovery;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Scene;

/** Asks before the editor closes on work that is in no file. */
@OnStop
public final class ExitCheck implements Callable<Boolean> {
  /** The scene that the user has saved or let go. */
  private static @Nullable Scene settled;

  @Override
  public Boolean call() {
    boolean may = Mutex.EVENT.readAccess(ExitCheck::mayClose);
    if (may) {
      Recovery.end();
    }
    return may;
  }

  /** Saving takes a while, so it says no, and closes the editor again when that is done. */
  private static boolean mayClose() {
    Workspace workspace = Workspace.get();
    Scene agreed = settled;
    settled = null;
    if (workspace.scene().equals(agreed)) {
      return true;
    }
    if (!Projects.get().isChanged()
        && workspace
            .job()
            .filter(
                job ->
                    !Messages.confirm(
                        "Exit Stipple", job.name() + " is still running.", "Exit Anyway"))
            .isPresent()) {
      return false;
    }
    AtomicBoolean asking = new AtomicBoolean(true);
    Projects.get()
        .settle(
            () -> {
              settled = workspace.scene();
              if (!asking.get()) {
                LifecycleManager.getDefault().exit();
              }
            });
    asking.set(false);
    return settled != null;
  }
}
