package org.stipple.gs.training;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.stereo.Drawn;
import org.stipple.gs.stereo.Overlap;
import org.stipple.kernels.api.Frame;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Pose;
import org.stipple.scene.Similarity;

/** Every training photo beside its render, once a fit has ended. All is in the training frame. */
final class Review {
  private final List<Drawn> drawn = new ArrayList<>();
  private final List<Double> psnr = new ArrayList<>();

  Review(Start start, Session session) {
    for (int view = 0; view < start.photos().size(); view++) {
      float[] pose = session.readPose(view);
      Camera camera = start.cameras().get(view).withPose(Transfer.pose(pose));
      Picture photo = start.photos().get(view);
      Frame render = session.render(Transfer.lens(camera, Transfer.NEAR), pose, true);
      psnr.add(Metrics.psnr(Plane.colours(render, photo), Plane.colours(photo)));
      Camera small = camera.limitedTo(Drawn.SIZE);
      drawn.add(
          new Drawn(small, photo.shrunk(small.width(), small.height()), depth(render, small)));
    }
  }

  List<Drawn> drawn() {
    return drawn;
  }

  /** The drift that all poses share does not count as a move. */
  List<PhotoFit> photos(Views views, TrainingFrame frame) {
    Similarity undrift = frame.undrift(drawn.stream().map(view -> view.camera().pose()).toList());
    return IntStream.range(0, drawn.size())
        .parallel()
        .mapToObj(
            view -> {
              View given = views.list().get(view);
              Camera refined = drawn.get(view).camera();
              Pose first = frame.poses().get(view);
              Pose last = undrift.apply(refined.pose());
              return new PhotoFit(
                  given.name(),
                  psnr.get(view),
                  Math.toDegrees(first.angleTo(last)),
                  first.centre().distance(last.centre()),
                  refined.fx() / given.camera().resized(refined.width(), refined.height()).fx(),
                  Overlap.of(view, drawn));
            })
        .toList();
  }

  /** A small render would widen every splat, so the large one is sampled. */
  private static float[] depth(Frame render, Camera small) {
    float[] depth = new float[small.width() * small.height()];
    for (int pixel = 0; pixel < depth.length; pixel++) {
      int x = (int) ((pixel % small.width() + 0.5) * render.width() / small.width());
      int y =
          (int) ((Math.floorDiv(pixel, small.width()) + 0.5) * render.height() / small.height());
      float coverage = render.planes()[Frame.COVERAGE][y * render.width() + x];
      depth[pixel] =
          coverage > 0.5
              ? render.planes()[Frame.DEPTH][y * render.width() + x] / coverage
              : Float.NaN;
    }
    return depth;
  }
}
