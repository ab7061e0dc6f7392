package org.stipple.editor.tools;

import java.awt.event.MouseEvent;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.PointLayer;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Growth;
import org.stipple.viewport.Tool;

/** A click selects all that hangs together with a row. */
final class RegionTool implements Tool {
  @Override
  public void click(MouseEvent event) {
    Combine how = Selecting.mode(event);
    Quick.run(
        "Pick",
        Viewer.viewport()
            .picking(
                event.getPoint(), item -> !item.locked() && item.layer() instanceof PointLayer),
        hit ->
            hit.filter(_ -> Workspace.get().job().isEmpty())
                .ifPresent(
                    found -> {
                      Workspace.get().activate(found.placed().item());
                      Workspace.get()
                          .active()
                          .filter(item -> item.layer().equals(found.placed().layer()))
                          .ifPresent(
                              item ->
                                  Job.start(
                                      "Connected Region",
                                      job -> Growth.connected(item, found.row(), job),
                                      rows -> {
                                        Workspace.get().activate(item);
                                        Selecting.select(how, _ -> rows);
                                      }));
                    }));
  }
}
