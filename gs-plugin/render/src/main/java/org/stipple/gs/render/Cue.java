package org.stipple.gs.render;

import com.jme3.bounding.BoundingSphere;
import com.jme3.bounding.BoundingVolume;
import com.jme3.light.LightList;
import com.jme3.material.Material;
import com.jme3.material.MaterialDef;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;

/**
 * A geometry that draws nothing, and runs some work in its turn: first among what is transparent.
 */
final class Cue extends Geometry {
  private static final BoundingVolume FAR_AWAY = new BoundingSphere(0, new Vector3f(1e18f, 0, 0));

  Cue(Runnable work) {
    super("splats", mesh());
    setMaterial(material(work));
    updateGeometricState();
  }

  /** One that the engine takes for a mesh with nothing in it, wherever it is used. */
  static Mesh mesh() {
    Mesh mesh = new Mesh();
    mesh.setBuffer(VertexBuffer.Type.Position, 3, new float[0]);
    mesh.setBuffer(VertexBuffer.Type.Index, 3, new short[0]);
    return mesh;
  }

  /** One that needs no shader. */
  static Material material(Runnable work) {
    return new Material(new MaterialDef(null, "splats")) {
      @Override
      public void render(Geometry geometry, LightList lights, RenderManager manager) {
        work.run();
      }

      @Override
      public void preload(RenderManager manager, Geometry geometry) {}
    };
  }

  @Override
  public BoundingVolume getWorldBound() {
    return FAR_AWAY;
  }
}
