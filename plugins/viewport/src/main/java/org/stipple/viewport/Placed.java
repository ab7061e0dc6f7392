package org.stipple.viewport;

import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Palette;
import org.stipple.scene.Scene;

/**
 * A layer as it is to be drawn. {@code toWorld} takes the coordinates of its file into the world.
 */
public record Placed(Layer layer, Matrix4dc toWorld, @Nullable Palette palette) {
  /** A scene's visible layers. */
  public static List<Placed> visibleIn(Scene scene) {
    return scene.groups().stream()
        .flatMap(
            group ->
                group.items().stream()
                    .filter(Item::visible)
                    .map(
                        item ->
                            new Placed(
                                item.layer(),
                                group.transform().mul(item.transform(), new Matrix4d()),
                                item.palette())))
        .toList();
  }
}
