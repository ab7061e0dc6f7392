package org.stipple.editor.tools;

import java.awt.event.MouseEvent;
import java.util.Optional;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Rows;
import org.stipple.scene.select.Combine;
import org.stipple.scene.select.Picker;
import org.stipple.viewport.Tool;

/** A click selects one row, and makes its layer the active one. */
final class PickTool implements Tool {
  @Override
  public void click(MouseEvent event) {
    Combine how = Selecting.mode(event);
    Quick.run(
        "Pick",
        Viewer.viewport().picking(event.getPoint(), item -> !item.locked()),
        hit -> {
          Workspace workspace = Workspace.get();
          // A preview's rows are not the document's.
          Optional<Picker.Hit> real =
              hit.filter(
                  found ->
                      workspace
                          .scene()
                          .item(found.placed().item().id())
                          .filter(item -> item.layer().equals(found.placed().layer()))
                          .isPresent());
          real.ifPresent(found -> workspace.activate(found.placed().item()));
          if (Bar.isProposing() || Needs.POINTS.obstacle(workspace).isPresent()) {
            return;
          }
          if (real.isPresent() || Needs.SELECTION.obstacle(workspace).isEmpty()) {
            Selecting.select(how, _ -> real.map(found -> Rows.of(found.row())).orElse(Rows.NONE));
          }
        });
  }
}
