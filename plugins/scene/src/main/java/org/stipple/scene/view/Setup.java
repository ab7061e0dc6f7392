package org.stipple.scene.view;

import java.util.List;
import org.joml.Vector3dc;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Rows;

/**
 * What is drawn, and how.
 *
 * @param up the world's way up, for the light
 * @param pointSize in pixels
 */
public record Setup(
    List<Placed> layers, Lighting lighting, Vector3dc up, double pointSize, boolean eyeDome) {
  /** Eye-dome lighting is for points alone: splats and meshes have shading of their own. */
  public Setup {
    eyeDome =
        eyeDome
            && !layers.isEmpty()
            && layers.stream()
                .allMatch(
                    placed ->
                        placed.layer() instanceof CameraLayer
                            || placed.layer().count() == 0
                            || (placed.layer() instanceof PointLayer points
                                && points.blobs(placed.item().look().style()).isEmpty()));
  }

  /** As a still has it: with no cameras and no selection. */
  public Setup clean() {
    return new Setup(
        layers.stream()
            .filter(placed -> !(placed.layer() instanceof CameraLayer))
            .map(placed -> new Placed(placed.item().withSelected(Rows.NONE), placed.toWorld()))
            .toList(),
        lighting,
        up,
        Math.max(1, pointSize),
        eyeDome);
  }

  public Setup withoutEyeDome() {
    return new Setup(layers, lighting, up, pointSize, false);
  }
}
