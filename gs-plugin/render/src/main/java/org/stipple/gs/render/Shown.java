package org.stipple.gs.render;

import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/**
 * What a frame draws of one node.
 *
 * @param marks each slot's tint
 * @param toView into the camera's frame, in which it looks along -z
 */
record Shown(Pack pack, @Nullable Plane marks, Matrix4fc toView, boolean rings) {
  boolean hides(int slot) {
    return Packed.hides(marks, slot);
  }
}
