package org.stipple.gs.capture.layout;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * What a tool's files say.
 *
 * @param points reads them. A COLMAP model's have the column {@link ColmapPoints#ID}
 * @param model the COLMAP model, which may say which photos gave each point
 * @param others reads the layers that came with the capture
 */
public record Reconstruction(
    Path root,
    PhotoFolder photos,
    List<Shot> shots,
    Set<Trait> traits,
    Function<Progress, PointCloud> points,
    @Nullable Path model,
    Function<Progress, List<Item>> others) {
  /** How tools differ. */
  public enum Trait {
    /** It turns photos as their EXIF data says. */
    UPRIGHT,
    /** Its files map camera to world. */
    CAMERA_TO_WORLD,
    /** It saves no names, so those of the shots are made up. */
    UNNAMED,
    /** It saves no focal length, so those of the shots are made up. */
    NO_FOCAL
  }

  public Reconstruction {
    if (shots.isEmpty()) {
      throw new StippleException(
          model == null ? root : model,
          "it lists no images, so the tool placed none or its file is cut off");
    }
  }

  Reconstruction(
      Path root,
      PhotoFolder photos,
      List<Shot> shots,
      Set<Trait> traits,
      Function<Progress, PointCloud> points) {
    this(root, photos, shots, traits, points, null, _ -> List.of());
  }

  Reconstruction with(Function<Progress, List<Item>> layers) {
    return new Reconstruction(root, photos, shots, traits, points, model, layers);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }
}
