package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Mesh;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.scene.Picture;
import org.stipple.scene.Similarity;
import org.stipple.scene.geometry.Patch;
import org.stipple.scene.view.Orbit;

/**
 * Lines on the ground, around what is being looked at.
 *
 * @param toWorld places a grid of unit cells in the plane of x and y
 */
record Grid(Similarity toWorld) {
  private static final int CELLS = 30;
  private static final int COLOUR = 0x8892a6;

  static Grid under(Orbit orbit) {
    double cell = Math.pow(10, Math.rint(Math.log10(orbit.distance() / 12)));
    Vector3d across = Patch.across(orbit.up());
    Matrix3d axes = new Matrix3d(across, orbit.up().cross(across, new Vector3d()), orbit.up());
    Vector3d centre =
        axes.transformTranspose(orbit.target(), new Vector3d()).div(cell).round().mul(cell);
    return new Grid(
        new Similarity(
            cell,
            axes.getNormalizedRotation(new Quaterniond()),
            axes.transform(centre.set(centre.x, centre.y, orbit.ground() - cell / 100))));
  }

  /** It fades outwards, and is nowhere opaque, so that eye-dome lighting passes it over. */
  static GeometryDrawing mesh(AssetManager assets) {
    int vertices = 2 * 2 * 2 * CELLS * 2 * CELLS;
    FloatBuffer positions = BufferUtils.createFloatBuffer(3 * vertices);
    ByteBuffer colours = BufferUtils.createByteBuffer(4 * vertices);
    for (int vertex = 0; vertex < vertices; vertex++) {
      int cell = vertex / 4;
      int x = cell % (2 * CELLS) - CELLS + (vertex % 4 == 1 ? 1 : 0);
      int y = cell / (2 * CELLS) - CELLS + (vertex % 4 == 3 ? 1 : 0);
      float strength = (float) (0.4 * Math.max(0.02, 1 - Math.hypot(x, y) / CELLS));
      positions.put(x).put(y).put(0);
      Tint.put(
          colours, vertex, (Math.round(255 * strength) << 24) | Picture.mix(0, COLOUR, strength));
    }
    return GeometryDrawing.of(Mesh.Mode.Lines, positions, colours, new Vector3d(), assets);
  }
}
