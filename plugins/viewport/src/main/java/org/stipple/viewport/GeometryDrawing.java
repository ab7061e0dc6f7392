package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.joml.Vector3dc;

/** A drawing of one geometry, which owns the buffers of its mesh. */
record GeometryDrawing(Geometry spatial, Vector3dc origin) implements Drawing {
  /** Draws {@code x y z} positions with {@code r g b a} bytes, unlit. */
  static GeometryDrawing of(
      Mesh.Mode mode,
      FloatBuffer positions,
      ByteBuffer colours,
      Vector3dc origin,
      AssetManager assets) {
    Mesh mesh = new Mesh();
    mesh.setMode(mode);
    mesh.setBuffer(VertexBuffer.Type.Position, 3, positions.clear());
    mesh.setBuffer(VertexBuffer.Type.Color, 4, colours.clear());
    mesh.getBuffer(VertexBuffer.Type.Color).setNormalized(true);
    mesh.setStatic();
    mesh.updateBound();
    Geometry geometry = new Geometry(mode.name(), mesh);
    geometry.setMaterial(new Material(assets, "org/stipple/viewport/Plain.j3md"));
    return new GeometryDrawing(geometry, origin);
  }

  @Override
  public void free() {
    for (VertexBuffer buffer : spatial.getMesh().getBufferList()) {
      buffer.dispose();
      BufferUtils.destroyDirectBuffer(buffer.getData());
    }
  }
}
