package org.stipple.gs.training;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.View;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.gs.stereo.Depths;
import org.stipple.gs.stereo.Stereo;
import org.stipple.kernels.api.Target;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/**
 * What training starts from, in its own frame.
 *
 * @param cameras adjusted, and at the photos' size
 * @param depths the matched ones, if the settings need any
 */
record Start(
    List<Camera> cameras,
    List<Picture> photos,
    SplatLayer splats,
    @Nullable Depths depths,
    TrainingSettings settings) {
  private static final double SHELL_OPACITY = 0.9;

  static Start of(
      Capture capture, TrainingFrame frame, TrainingSettings settings, Progress progress) {
    List<View> views =
        capture.views().list().parallelStream()
            .map(
                view -> {
                  progress.advance("Reading the photos", 0);
                  // A checkpoint needs the photo, whatever becomes of its file meanwhile.
                  view.photo().keep();
                  return view.holding(settings.maxSize());
                })
            .toList();
    List<Picture> photos = views.stream().map(view -> view.picture(settings.maxSize())).toList();
    List<Camera> cameras =
        IntStream.range(0, views.size())
            .mapToObj(
                view ->
                    views
                        .get(view)
                        .camera()
                        .limitedTo(settings.maxSize())
                        .withPose(frame.poses().get(view)))
            .toList();
    PointCloud prepared =
        Seed.points(
            new Capture(capture.views().withList(views), capture.points()),
            settings,
            progress.part(0.05, 0.2));
    capture.withPoints(prepared).requirePhotosAndPoints();
    float[][] positions = prepared.positions();
    frame.fromCapture().apply(positions);
    PointCloud points = prepared.withTable(prepared.table().withFloats(PointLayer.XYZ, positions));
    Depths depths = null;
    if (settings.stereo().matches() || settings.restraint().depthWeight() > 0) {
      Stereo stereo =
          Stereo.match(cameras, photos, points, settings.stereo(), progress.part(0.2, 0.9));
      cameras = stereo.cameras();
      points = settings.stereo().fill() ? stereo.filled(progress.part(0.9, 0.95)) : points;
      depths = stereo.depths();
    }

    return new Start(
        cameras,
        photos,
        Seed.splats(points, settings.optimiser().startOpacity(), progress.part(0.95, 1)),
        depths,
        settings);
  }

  List<Target> targets(boolean halved) {
    return IntStream.range(0, photos.size())
        .parallel()
        .mapToObj(view -> target(view, halved))
        .toList();
  }

  /** Trained splats that are too far for any parallax count as shell too. */
  SplatLayer withShell(SplatLayer trained, Review review) {
    if (depths == null || !settings.stereo().shell()) {
      return trained;
    }
    SplatLayer added = Seed.splats(depths.shell(review.drawn()), SHELL_OPACITY, Progress.NONE);
    SplatLayer all =
        SplatMerge.of(List.of(trained, new SplatLayer(added.table(), trained.origin())));
    float[][] p = all.positions();
    return ShellMark.put(
        all,
        row ->
            row >= trained.count()
                || Vector3d.length(p[0][row], p[1][row], p[2][row]) > Stereo.FAR);
  }

  private Target target(int view, boolean halved) {
    Camera full = cameras.get(view);
    Camera camera =
        halved ? full.resized(Math.ceilDiv(full.width(), 2), Math.ceilDiv(full.height(), 2)) : full;
    float[][] depth =
        depths == null || settings.restraint().depthWeight() == 0
            ? null
            : depths.depth(view, camera.width(), camera.height());
    return new Target(
        Transfer.lens(camera, Transfer.NEAR),
        photos.get(view).shrunk(camera.width(), camera.height()).rgb(),
        depth == null ? null : new Target.Depth(depth[0], depth[1]));
  }
}
