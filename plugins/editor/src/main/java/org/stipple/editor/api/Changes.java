package org.stipple.editor.api;

import java.util.List;
import java.util.Locale;
import org.joml.Vector3d;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;
import org.stipple.scene.geometry.Registration;
import org.stipple.scene.view.Framing;
import org.stipple.viewport.Sketch;

/** Ways of putting a result into the document that several actions share. */
public final class Changes {
  private Changes() {}

  /** Puts in an item that a job has changed. It stays as visible as it has become meanwhile. */
  public static void replace(String name, Item changed) {
    Workspace.get()
        .document()
        .edit(name, scene -> scene.change(changed, old -> changed.withVisible(old.visible())));
  }

  /** Shows rows as a selection, and drops them on Apply. {@code done} is the verb for that. */
  public static void proposeDropping(String name, String done, Item item, Rows rows) {
    String what = item.layer().counted(rows.count());
    if (rows.isEmpty()) {
      Messages.status(name + " found nothing to drop.");
      return;
    }
    Messages.status("%s would drop %s.", name, what);
    Bar.propose(
        name,
        what + ", shown in pink, will go.",
        scene ->
            scene.change(
                item,
                old ->
                    old.withHidden(old.hidden().minus(rows)).withSelected(rows).withVisible(true)),
        () ->
            Quick.edit(
                name,
                scene -> Edits.keep(scene, item, rows.complement(item.layer().count())),
                _ -> Messages.status(done + " " + what + ".")));
  }

  public static String describe(Registration found) {
    return String.format(
        Locale.ROOT,
        "residual %s over %,d pairs, scale %.5g.",
        Sketch.number(found.residual()),
        found.pairs(),
        found.map().scale());
  }

  public static void align(Item item, Registration found) {
    Quick.set("Align", scene -> Edits.moveGroup(scene, item, found.map()));
    Quick.inTurn(
        () -> {
          List<Vector3d> places = Framing.subject(List.of(Workspace.get().scene().place(item)));
          if (!Viewer.isAt(places)) {
            Viewer.frame(places);
          }
        });
    Bar.closeAny();
    Messages.status("Aligned, with a " + describe(found));
  }
}
