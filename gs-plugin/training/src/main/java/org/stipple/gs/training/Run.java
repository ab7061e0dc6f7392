package org.stipple.gs.training;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stipple.scene.Camera;
import org.stipple.scene.Similarity;

/**
 * What a fit needs to go on, besides its splats' own columns.
 *
 * @param nextId that of the next splat to be made, which keys its random numbers
 * @param poses each view's, with its moments
 * @param heldOut the PSNR of each photo that was only scored, by its name
 */
public record Run(
    Plan plan,
    int steps,
    long nextId,
    List<float[]> poses,
    List<PhotoFit> photos,
    Map<String, Double> heldOut) {
  public boolean isFinished() {
    return steps >= plan.settings().steps();
  }

  /**
   * A photo's camera as training left it, in the coordinates of the capture's files, if it was
   * trained on.
   */
  public Optional<Camera> camera(String name) {
    return Optional.ofNullable(cameras().get(name));
  }

  /** All of those, by their names. */
  Map<String, Camera> cameras() {
    Similarity toFile = toCapture().then(Similarity.shift(plan.origin()));
    return IntStream.range(0, poses.size())
        .boxed()
        .collect(
            Collectors.toMap(
                view -> plan.views().list().get(view).name(),
                view ->
                    plan.start()
                        .cameras()
                        .get(view)
                        .withPose(toFile.apply(Transfer.pose(poses.get(view)))),
                (first, _) -> first));
  }

  /** A photo's PSNR, whether it was trained on or held out. */
  public Optional<Double> psnr(String name) {
    return photos.stream()
        .filter(photo -> photo.name().equals(name))
        .map(PhotoFit::psnr)
        .findFirst()
        .or(() -> Optional.ofNullable(heldOut.get(name)));
  }

  Similarity toCapture() {
    return plan.toCapture(poses.stream().map(Transfer::pose).toList());
  }
}
