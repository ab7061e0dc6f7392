package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/** Draws meshes, with a geometry for each material. */
public final class MeshRenderer implements LayerRenderer {
  private record Parts(
      Node spatial,
      Vector3dc origin,
      MeshLayer mesh,
      List<GeometryDrawing> parts,
      Finishes finishes)
      implements Drawing {
    @Override
    public void dress(Item item) {
      String style = item.look().style();
      for (int k = 0; k < parts.size(); k++) {
        parts
            .get(k)
            .spatial()
            .getMaterial()
            .setBoolean("Lit", MeshLayer.isLit(mesh.parts().get(k).finish(), style));
      }
    }

    @Override
    public boolean hasEdges() {
      return true;
    }

    @Override
    public boolean hasGlass() {
      return mesh.parts().stream().anyMatch(part -> part.finish().cover() == Finish.Cover.GLASS);
    }

    @Override
    public void free() {
      parts.forEach(GeometryDrawing::free);
      finishes.free();
    }
  }

  @Override
  public boolean draws(Item item) {
    return item.layer() instanceof MeshLayer mesh && mesh.triangles() > 0;
  }

  @Override
  public Drawing create(Layer layer, AssetManager assets) {
    MeshLayer mesh = (MeshLayer) layer;
    Vector3dc origin = mesh.parts().getFirst().vertices().origin();
    Finishes finishes = new Finishes(assets);
    Node node = new Node("mesh");
    List<GeometryDrawing> parts = new ArrayList<>();
    for (MeshPart part : mesh.parts()) {
      Geometry geometry = new Geometry("part", buffers(part));
      geometry.setLocalTranslation(
          Placing.vector(part.vertices().origin().sub(origin, new Vector3d())));
      finishes.apply(part.finish(), geometry);
      node.attachChild(geometry);
      parts.add(new GeometryDrawing(geometry, origin));
    }
    return new Parts(node, origin, mesh, parts, finishes);
  }

  private static Mesh buffers(MeshPart part) {
    Table table = part.vertices().table();
    Mesh mesh = new Mesh();
    put(mesh, VertexBuffer.Type.Position, table, PointLayer.XYZ);
    put(mesh, VertexBuffer.Type.Normal, table, PointLayer.NORMAL);
    put(mesh, VertexBuffer.Type.TexCoord, table, MeshPart.UV);
    if (part.vertices().hasColour()) {
      IntUnaryOperator colours = part.vertices().colours();
      Column alpha = table.columns().get(MeshPart.ALPHA);
      ByteBuffer bytes = BufferUtils.createByteBuffer(4 * table.rows());
      for (int row = 0; row < table.rows(); row++) {
        Tint.put(
            bytes,
            row,
            ((alpha == null ? 0xff : alpha.getInt(row)) << 24) | colours.applyAsInt(row));
      }
      mesh.setBuffer(VertexBuffer.Type.Color, 4, bytes);
      mesh.getBuffer(VertexBuffer.Type.Color).setNormalized(true);
    }
    IntBuffer corners = BufferUtils.createIntBuffer(part.corners().size());
    for (int k = 0; k < corners.capacity(); k++) {
      corners.put(k, part.corners().getInt(k));
    }
    mesh.setBuffer(VertexBuffer.Type.Index, 3, corners);
    mesh.setStatic();
    mesh.updateBound();
    return mesh;
  }

  private static void put(Mesh mesh, VertexBuffer.Type type, Table table, List<String> names) {
    if (names.stream().allMatch(table::has)) {
      FloatBuffer values =
          BufferUtils.createFloatBuffer(Math.multiplyExact(names.size(), table.rows()));
      for (int k = 0; k < names.size(); k++) {
        Column column = table.column(names.get(k));
        for (int row = 0; row < column.size(); row++) {
          values.put(row * names.size() + k, column.getFloat(row));
        }
      }
      mesh.setBuffer(type, names.size(), values);
    }
  }
}
