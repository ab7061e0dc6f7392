package org.stipple.gs.capture;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.stipple.formats.Formats;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Projector;
import org.stipple.scene.StippleException;

/** Photos, their cameras, and the points that a reconstruction found. Either part may be empty. */
public record Capture(Views views, PointCloud points) {
  /** The column with the network's raw confidence in each point, where the tool saves it. */
  public static final String CONFIDENCE = "confidence";

  /** A cloud with no photos. */
  public static Capture of(PointCloud points) {
    return new Capture(new Views(Path.of("points"), List.of(), 0), points);
  }

  public boolean hasPhotos() {
    return views.count() > 0;
  }

  /** The capture that a group holds, if it has cameras and a cloud. */
  public static Optional<Capture> in(Group group) {
    return group
        .first(Views.class)
        .flatMap(
            views ->
                group
                    .first(PointCloud.class)
                    .map(
                        points -> new Capture((Views) views.layer(), (PointCloud) points.layer())));
  }

  /** As layers, named after its folder. */
  public Group group() {
    return Group.of(
        Formats.nameOf(views.source()),
        List.of(Item.of("Cameras", views), Item.of("Points", points)));
  }

  public Capture withPoints(PointCloud next) {
    return new Capture(views, next);
  }

  /** Leaves out the photos with these names, and the points that none of the others has in view. */
  public Capture without(Set<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    for (String name : names) {
      if (views.list().stream().noneMatch(view -> view.name().equals(name))) {
        throw new StippleException(views.source(), "no photo to train on is named " + name);
      }
    }
    Views rest =
        views.withList(views.list().stream().filter(view -> !names.contains(view.name())).toList());
    if (rest.count() == 0) {
      throw new StippleException(views.source(), "every photo is left out");
    }
    return new Capture(rest, points).inView();
  }

  /** Leaves out the points that no photo has in view. */
  public Capture inView() {
    float[][] positions = points.positions();
    List<Projector> projectors =
        views.cameras().stream().map(camera -> new Projector(local(camera))).toList();
    return withPoints(
        points.withTable(
            points
                .table()
                .keep(
                    row ->
                        projectors.stream()
                            .anyMatch(projector -> projector.project(positions, row)))));
  }

  /** Fails, in words for users, unless there are photos, and points that one of them sees. */
  public void requirePhotosAndPoints() {
    views.requirePhotos();
    if (points.count() == 0) {
      throw new StippleException(views.source(), "the capture has no points");
    }
    List<Column> xyz = PointLayer.XYZ.stream().map(points.table()::column).toList();
    boolean seen =
        views.cameras().stream()
            .map(camera -> new Projector(local(camera)))
            .anyMatch(
                projector ->
                    IntStream.range(0, points.count())
                        .anyMatch(
                            row ->
                                projector.project(
                                    xyz.get(0).get(row),
                                    xyz.get(1).get(row),
                                    xyz.get(2).get(row))));
    if (!seen) {
      throw new StippleException(
          views.source(),
          "no camera sees any of the points; poses must map world to camera, with z forward");
    }
  }

  /** A camera of this capture, for positions as the points' columns have them. */
  public Camera local(Camera camera) {
    return camera.withPose(camera.pose().relativeTo(points.origin()));
  }
}
