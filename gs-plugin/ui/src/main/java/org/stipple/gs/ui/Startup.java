package org.stipple.gs.ui;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.swing.SwingUtilities;
import org.openide.util.RequestProcessor;
import org.openide.windows.OnShowing;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.gs.capture.View;
import org.stipple.scene.StippleException;

/** Makes the plugin's windows ready, and opens the photo strip when a capture first appears. */
@OnShowing
public final class Startup implements Runnable {
  private static final RequestProcessor READER = new RequestProcessor("stipple-photos");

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
        .ifPresent(
            album -> {
              WorkspaceWindow.reveal(PhotosWindow.class);
              var _ = READER.post(() -> album.views().list().forEach(Startup::keep));
            });
  }

  /** From now on the project has the photo, whatever becomes of its file. */
  private static void keep(View view) {
    try {
      view.photo().keep();
    } catch (StippleException | OutOfMemoryError e) {
      SwingUtilities.invokeLater(
          () -> Messages.status("Cannot keep a photo. " + StippleException.explain(e, "")));
    }
  }
}
