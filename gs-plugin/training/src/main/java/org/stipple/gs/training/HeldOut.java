package org.stipple.gs.training;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.stipple.gs.capture.Capture;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Similarity;

/** Photos that a run is scored on and not trained on. Their poses are not aligned. */
record HeldOut(List<HeldOut.Photo> photos) {
  static final HeldOut NONE = new HeldOut(List.of());

  /** The camera is for positions as the capture's columns have them. */
  record Photo(String name, Camera camera, Picture picture) {}

  static HeldOut of(Capture capture, int maxSize) {
    return new HeldOut(
        capture.views().list().parallelStream()
            .map(
                view ->
                    new Photo(
                        view.name(),
                        capture.local(view.camera()).limitedTo(maxSize),
                        view.picture(maxSize)))
            .toList());
  }

  boolean isEmpty() {
    return photos.isEmpty();
  }

  /** Each one's PSNR, by its name. */
  Map<String, Double> score(Session session, Similarity toSession) {
    return photos.stream()
        .collect(
            Collectors.toMap(
                Photo::name,
                photo ->
                    Metrics.psnr(
                        Plane.colours(
                            session.render(
                                Transfer.lens(photo.camera, Transfer.NEAR),
                                Transfer.floats(toSession.apply(photo.camera.pose())),
                                false),
                            photo.picture),
                        Plane.colours(photo.picture))));
  }
}
