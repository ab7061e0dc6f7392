package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.Palette;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;

/** Draws a point cloud, in its own colours or a palette's. */
public final class CloudRenderer implements LayerRenderer {
  private static final int UNCOLOURED = 0xc8c8c8;

  /** One buffer holds under 2 GB, so a large cloud is several meshes. */
  private static final int PART_ROWS = 1 << 22;

  private record Parts(Node spatial, Vector3dc origin, List<MeshDrawing> parts) implements Drawing {
    @Override
    public void free() {
      parts.forEach(MeshDrawing::free);
    }
  }

  @Override
  public boolean draws(Layer layer) {
    return layer instanceof PointCloud;
  }

  @Override
  public Drawing create(List<Placed> batch, AssetManager assets) {
    PointCloud cloud = (PointCloud) batch.getFirst().layer();
    IntUnaryOperator colour = colouring(cloud, batch.getFirst().palette());
    List<Column> xyz = PointLayer.XYZ.stream().map(cloud.table()::column).toList();
    Parts drawing = new Parts(new Node("cloud"), cloud.origin(), new ArrayList<>());
    for (int first = 0, rows; first < cloud.count(); first += rows) {
      rows = Math.min(PART_ROWS, cloud.count() - first);
      FloatBuffer positions = BufferUtils.createFloatBuffer(3 * rows);
      ByteBuffer colours = BufferUtils.createByteBuffer(4 * rows);
      for (int row = first; row < first + rows; row++) {
        for (int axis = 0; axis < 3; axis++) {
          positions.put(xyz.get(axis).getFloat(row));
        }
        MeshDrawing.put(colours, colour.applyAsInt(row));
      }
      drawing
          .parts()
          .add(MeshDrawing.of(Mesh.Mode.Points, positions, colours, cloud.origin(), assets));
      drawing.spatial().attachChild(drawing.parts().getLast().spatial());
    }
    return drawing;
  }

  private static IntUnaryOperator colouring(PointCloud cloud, @Nullable Palette palette) {
    if (palette != null && cloud.table().has(palette.column())) {
      Column column = cloud.table().column(palette.column());
      return row -> palette.entries().get(palette.indexOf(column.getInt(row))).rgb();
    }
    if (!cloud.hasColour()) {
      return _ -> UNCOLOURED;
    }
    List<Column> rgb = PointCloud.RGB.stream().map(cloud.table()::column).toList();
    return row ->
        (rgb.get(0).getInt(row) << 16) | (rgb.get(1).getInt(row) << 8) | rgb.get(2).getInt(row);
  }
}
