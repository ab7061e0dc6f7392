package org.stipple.gs.ui;

import java.util.Optional;
import java.util.function.Function;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Workspace;
import org.stipple.gs.bayes.BayesSettings;
import org.stipple.gs.bayes.Classes;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.Views;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Settings;

/** The layer that BA-GS's steps act on, with the photos of its group if it has any. */
record Subject(Group group, Item item) {
  static final Needs CLOUD =
      Needs.that(
              workspace -> cloud(workspace).isPresent(),
              "First import a capture, or open a point cloud.")
          .and(usable(Subject::cloud));
  static final Needs CLASSES =
      Needs.that(workspace -> classified(workspace).isPresent(), "First classify the points.")
          .and(usable(Subject::classified));

  /**
   * The active cloud, or else the first of the group that has the active layer, or else of the
   * newest.
   */
  static Optional<Subject> cloud(Workspace workspace) {
    return workspace
        .active()
        .filter(item -> item.layer() instanceof PointCloud)
        .or(
            () ->
                workspace
                    .groupsByFocus()
                    .flatMap(group -> group.first(PointCloud.class).stream())
                    .findFirst())
        .map(item -> of(workspace, item));
  }

  /** The active layer if it has classes, as trained splats do; or else that cloud, if it has. */
  static Optional<Subject> classified(Workspace workspace) {
    return workspace
        .active()
        .filter(Subject::hasClasses)
        .map(item -> of(workspace, item))
        .or(() -> cloud(workspace).filter(subject -> hasClasses(subject.item)));
  }

  static boolean hasClasses(Item item) {
    return item.layer() instanceof PointLayer points && Classifier.isClassified(points);
  }

  static Subject of(Workspace workspace, Item item) {
    return new Subject(workspace.scene().groupOf(item), item);
  }

  Optional<Views> views() {
    return group.first(Views.class).map(cameras -> (Views) cameras.layer());
  }

  /** Splats count as their centres, and have no photos to be spared by. */
  Capture capture() {
    return item.layer() instanceof PointCloud cloud
        ? views().map(views -> new Capture(views, cloud)).orElseGet(() -> Capture.of(cloud))
        : Capture.of(new PointCloud(item.points().table(), item.points().origin()));
  }

  double tau() {
    return item.attachment(Classes.class).map(Classes::tau).orElse(BayesSettings.DEFAULT.tau());
  }

  BayesSettings settings() {
    return Settings.with(BayesSettings.DEFAULT, "tau", tau());
  }

  private static Needs usable(Function<Workspace, Optional<Subject>> subject) {
    return workspace ->
        subject
            .apply(workspace)
            .map(Subject::item)
            .flatMap(
                item ->
                    Optional.ofNullable(
                        item.locked()
                            ? "The layer is locked."
                            : item.layer().count() == 0 ? "The layer has no points." : null));
  }
}
