package org.stipple.gs.ui;

import java.util.Locale;
import org.stipple.editor.api.Bar;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Selecting;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.splats.Floaters;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;
import org.stipple.scene.select.Combine;

/** Shows the floaters at a strength that the user sets, to be deleted or only selected. */
final class FloatersBar {
  private static final double START = 0.5;

  private final Bar bar = new Bar();
  private final Item item;
  private final Floaters floaters;
  private double strength = START;

  FloatersBar(Item item, Floaters floaters) {
    this.item = item;
    this.floaters = floaters;
  }

  void open() {
    bar.add(Widgets.labelled("Strength", Widgets.slider("Strength", 0, 1, START, this::show)));
    bar.button(
        "Delete",
        () ->
            Quick.edit(
                "Delete Floaters",
                scene -> Edits.keep(scene, item, found(strength).complement(item.layer().count())),
                scene -> {
                  Bar.closeAny();
                  Messages.status(
                      "Deleted %,d floaters.",
                      item.layer().count() - scene.item(item.id()).orElseThrow().layer().count());
                }));
    bar.button(
        "Select",
        () -> {
          Bar.closeAny();
          Workspace.get().activate(item);
          Selecting.select(Combine.SET, _ -> found(strength));
        });
    bar.open("Cancel");
    Messages.status("Set the strength, and then delete or select the floaters.");
    show(START);
  }

  private Rows found(double at) {
    return floaters.at(at).and(item.scope());
  }

  private void show(double next) {
    strength = next;
    bar.update(
        () -> found(next),
        rows -> {
          bar.say(String.format(Locale.ROOT, "%,d floaters, shown in pink.", rows.count()));
          Workspace.get().setDraft(scene -> scene.change(item, old -> old.withSelected(rows)));
        });
  }
}
