package org.stipple.gs.ui;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.openide.windows.OnShowing;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceWindow;

/** Makes the plugin's windows ready, and opens the photo strip when a capture first appears. */
@OnShowing
public final class Startup implements Runnable {
  private final Set<Long> seen = new HashSet<>();

  @Override
  public void run() {
    WorkspaceWindow.prepare(
        List.of(
            PhotosWindow.class, ClassesWindow.class, InspectorWindow.class, TrainingWindow.class));
    Workspace.get().addListener(this::look);
    look();
  }

  private void look() {
    Album.of(Workspace.get())
        .filter(album -> album.views().count() > 0 && seen.add(album.cameras().id()))
        .ifPresent(_ -> WorkspaceWindow.reveal(PhotosWindow.class));
  }
}
