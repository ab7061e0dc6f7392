package org.stipple.gs.ui;

import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Sliders;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.splats.Grade;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;

/** Sliders for splats' colour and opacity, whose effect shows as they move. */
final class GradeBar {
  private final Bar bar = new Bar().say("Adjust colour and opacity");
  private final Item item;
  private final Sliders<Grade> sliders = new Sliders<>(Grade.NONE, this::show);

  GradeBar(Item item) {
    this.item = item;
  }

  void open() {
    bar.addBelow(sliders.component());
    bar.button(
        "Apply",
        () ->
            Quick.edit(
                "Adjust Colour",
                scene -> scene.withItem(graded(sliders.get())),
                _ -> {
                  Bar.closeAny();
                  Messages.status("Adjusted %,d splats.", item.scope().count());
                }));
    bar.open("Cancel");
    show(Grade.NONE);
  }

  private Item graded(Grade by) {
    return by.equals(Grade.NONE)
        ? item
        : item.withLayer(item.points().changed(item.scope(), rows -> by.apply((SplatLayer) rows)));
  }

  /** The selection's own colour would hide the change. */
  private void show(Grade now) {
    bar.update(
        () -> graded(now).withSelected(Rows.NONE).withColouring(null),
        shown -> Workspace.get().setDraft(scene -> scene.withItem(shown)));
  }
}
