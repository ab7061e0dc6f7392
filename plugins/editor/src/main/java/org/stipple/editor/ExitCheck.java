package org.stipple.editor;

import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openide.modules.OnStop;
import org.openide.util.Mutex;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Workspace;

/** Asks before the editor closes on work that is in no file. */
@OnStop
public final class ExitCheck implements Callable<Boolean> {
  @Override
  public Boolean call() {
    return Mutex.EVENT.readAccess(ExitCheck::mayClose);
  }

  private static boolean mayClose() {
    Workspace workspace = Workspace.get();
    String losses =
        Stream.concat(
                workspace.job().stream().map(job -> job.name() + " is still running."),
                workspace.unexported().stream()
                    .map(item -> "The layer " + item.name() + " has not been exported."))
            .collect(Collectors.joining("\n"));
    return losses.isEmpty() || Messages.confirm("Exit Stipple", losses, "Exit Anyway");
  }
}
