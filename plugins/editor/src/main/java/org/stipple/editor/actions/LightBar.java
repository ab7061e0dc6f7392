package org.stipple.editor.actions;

import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Sliders;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.view.Lighting;

/** Sliders for the light, whose effect shows as they move. */
final class LightBar {
  private LightBar() {}

  static void open(Workspace workspace) {
    Sliders<Lighting> sliders =
        new Sliders<>(
            workspace.scene().lighting(),
            lighting -> workspace.setDraft(scene -> scene.withLighting(lighting)));
    Bar bar = new Bar().say("Light the meshes as the capture is lit");
    bar.addBelow(sliders.component());
    bar.button(
        "Apply",
        () -> {
          workspace.document().edit("Light", scene -> scene.withLighting(sliders.get()));
          Bar.closeAny();
          Messages.status("Set the light.");
        });
    bar.open("Cancel");
  }
}
