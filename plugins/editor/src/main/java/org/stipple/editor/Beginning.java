package org.stipple.editor;

import org.openide.windows.OnShowing;
import org.openide.windows.WindowManager;
import org.stipple.editor.api.Projects;
import org.stipple.editor.api.Recovery;
import org.stipple.editor.api.Workspace;

/** Once the window shows: keeps its title, and watches over unsaved work and the heap. */
@OnShowing
public final class Beginning implements Runnable {
  @Override
  public void run() {
    Workspace.get()
        .addListener(
            () -> {
              String title = Projects.get().title();
              WindowManager.getDefault()
                  .getMainWindow()
                  .setTitle(title.isEmpty() ? "Stipple" : title + " - Stipple");
            });
    Recovery.start();
    FullHeap.watch();
  }
}
