package org.stipple.gs.capture;

import java.util.Optional;
import org.stipple.scene.Camera;
import org.stipple.scene.Group;
import org.stipple.scene.PointCloud;
import org.stipple.scene.StippleException;

/** Photos, their cameras, and the points that a reconstruction found. Either part may be empty. */
public record Capture(Views views, PointCloud points) {
  /** The column with the network's raw confidence in each point, where the tool saves it. */
  public static final String CONFIDENCE = "confidence";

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

  public Capture withPoints(PointCloud next) {
    return new Capture(views, next);
  }

  /** Fails, in words for users, unless there are both photos and points. */
  public void requirePhotosAndPoints() {
    views.requirePhotos();
    if (points.count() == 0) {
      throw new StippleException(views.source(), "the capture has no points");
    }
  }

  /** A camera of this capture, for positions as the points' columns have them. */
  public Camera local(Camera camera) {
    return camera.withPose(camera.pose().relativeTo(points.origin()));
  }
}
