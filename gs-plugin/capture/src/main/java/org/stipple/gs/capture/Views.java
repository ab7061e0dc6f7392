package org.stipple.gs.capture;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector3d;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;

/**
 * A capture's cameras with their photos, in the order of their names, as a layer.
 *
 * @param source the folder that they were read from
 * @param withoutPhoto how many cameras were left out because their photo is missing
 */
public record Views(Path source, List<View> list, int withoutPhoto) implements CameraLayer {
  /** A view as {@code stipple info} gives it. */
  public record Summary(
      String name,
      int width,
      int height,
      double fx,
      double fy,
      double cx,
      double cy,
      List<Double> position) {
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "%s  %dx%d  focal %.1f %.1f  at %.6g %.6g %.6g",
          name,
          width,
          height,
          fx,
          fy,
          position.get(0),
          position.get(1),
          position.get(2));
    }
  }

  public Views {
    list = List.copyOf(list);
  }

  @Override
  public String kind() {
    return "capture";
  }

  @Override
  public List<Camera> cameras() {
    return list.stream().map(View::camera).toList();
  }

  @Override
  public Map<String, Object> details() {
    return Map.of("views", list.stream().map(Views::summarise).toList());
  }

  @Override
  public Views mapped(Similarity map) {
    return map.isIdentity() ? this : withList(list.stream().map(view -> view.mapped(map)).toList());
  }

  /** Whether no photo has a lens to undo or a mask. */
  public boolean arePlain() {
    return list.stream().allMatch(view -> view.photo().isPlain());
  }

  public Views withList(List<View> next) {
    return new Views(source, next, withoutPhoto);
  }

  /** Fails, in words for users, if there is no photo to work with. */
  public void requirePhotos() {
    if (list.isEmpty()) {
      throw new StippleException(
          source,
          "the capture has no photos"
              + (withoutPhoto == 0
                  ? ""
                  : ": none of the " + withoutPhoto + " that it lists is in its images folder"));
    }
  }

  private static Summary summarise(View view) {
    Camera camera = view.camera();
    Vector3d centre = camera.pose().centre();
    return new Summary(
        view.name(),
        camera.width(),
        camera.height(),
        camera.fx(),
        camera.fy(),
        camera.cx(),
        camera.cy(),
        List.of(centre.x, centre.y, centre.z));
  }
}
