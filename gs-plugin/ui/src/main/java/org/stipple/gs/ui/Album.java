package org.stipple.gs.ui;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.LeftOut;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.training.PhotoFit;
import org.stipple.gs.training.Run;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Camera;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.StippleException;
import org.stipple.scene.geometry.Subsample;

/** A capture's photos as the document has them: which are switched off, and how each came out. */
record Album(Group group, Item cameras, Optional<Run> run) {
  static final Needs NEEDED =
      Needs.that(workspace -> of(workspace).isPresent(), "First import a capture.")
          .and(
              Needs.that(
                  workspace -> of(workspace).orElseThrow().views().count() > 0,
                  "The capture has no photos."));

  /**
   * That of the capture that has the active layer, or else of the newest. Its run is the active
   * splats', or else the last.
   */
  static Optional<Album> of(Workspace workspace) {
    return workspace
        .groupsByFocus()
        .flatMap(
            group ->
                group
                    .first(Views.class)
                    .map(
                        cameras ->
                            new Album(
                                group,
                                cameras,
                                Stream.concat(
                                        workspace.active().filter(group.items()::contains).stream(),
                                        group.items().reversed().stream())
                                    .flatMap(item -> item.attachment(Run.class).stream())
                                    .findFirst()))
                    .stream())
        .findFirst();
  }

  Views views() {
    return (Views) cameras.layer();
  }

  Set<String> off() {
    return cameras.attachment(LeftOut.class).map(LeftOut::names).orElse(Set.of());
  }

  /** The last photo in use cannot be switched off, and none while a job runs. */
  boolean canSwitch(String name) {
    return Workspace.get().job().isEmpty()
        && (off().contains(name) || off().size() + 1 < views().count());
  }

  void setUsed(String name, boolean used) {
    Quick.set(
        used ? "Use Photo" : "Leave Out Photo",
        scene ->
            scene.change(
                cameras,
                old -> {
                  Set<String> names =
                      new HashSet<>(
                          old.attachment(LeftOut.class).map(LeftOut::names).orElse(Set.of()));
                  var _ = used ? names.remove(name) : names.add(name);
                  return old.withAttachment(new LeftOut(names));
                }));
  }

  List<PhotoFit> fits() {
    return run.map(Run::photos).orElse(List.of());
  }

  /** A photo's camera in the world: as the capture has it, or as training refined it. */
  Camera camera(View view, boolean refined) {
    Camera camera =
        run.filter(_ -> refined)
            .flatMap(trained -> trained.camera(view.name()))
            .orElse(view.camera());
    return camera.withPose(group.transform().apply(camera.pose()));
  }

  /**
   * A cloud from elsewhere is brought into the capture's frame, and thinned if it would leave no
   * room to densify.
   */
  Capture capture(Placed points, TrainingSettings settings, Progress progress) {
    if (group.items().contains(points.item())) {
      return new Capture(views(), (PointCloud) points.layer());
    }
    Capture seen =
        new Capture(
                views(),
                (PointCloud)
                    points
                        .item()
                        .points()
                        .mapped(points.toWorld().then(group.transform().inverse())))
            .inView();
    if (seen.points().count() == 0) {
      throw new StippleException(
          "No photo has " + points.item().name() + " in view. First align it with the capture.");
    }
    Subsample thinning =
        new Subsample(0, Math.min(1, settings.density().maxSplats() / 2.0 / seen.points().count()));
    return seen.withPoints(
        (PointCloud)
            seen.points()
                .only(
                    thinning.keep(
                        seen.points(), Rows.NONE.complement(seen.points().count()), progress)));
  }
}
