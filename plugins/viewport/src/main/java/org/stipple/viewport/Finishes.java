package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.math.Vector4f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.lwjgl.opengl.GL11;
import org.stipple.scene.Picture;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.Skin;

/** The materials of one mesh, and the pictures that they share. */
final class Finishes {
  private final AssetManager assets;
  private final Map<Picture, Image> images = new HashMap<>();

  Finishes(AssetManager assets) {
    this.assets = assets;
  }

  void apply(Finish finish, Geometry geometry) {
    Mesh mesh = geometry.getMesh();
    Material material = new Material(assets, "org/stipple/viewport/Mesh.j3md");
    material.setVector4(
        "Colour",
        new Vector4f(
            (float) finish.colour().x(),
            (float) finish.colour().y(),
            (float) finish.colour().z(),
            (float) finish.colour().w()));
    material.setVector3("Glow", Placing.vector(finish.glow()));
    material.setBoolean("Normals", mesh.getBuffer(VertexBuffer.Type.Normal) != null);
    material.setBoolean("Colours", mesh.getBuffer(VertexBuffer.Type.Color) != null);
    if (mesh.getBuffer(VertexBuffer.Type.TexCoord) != null) {
      Optional.ofNullable(finish.texture())
          .ifPresent(skin -> material.setTexture("ColourMap", texture(skin)));
      Optional.ofNullable(finish.glowTexture())
          .ifPresent(skin -> material.setTexture("GlowMap", texture(skin)));
    }
    if (finish.cover() == Finish.Cover.CUT) {
      material.setFloat("Cutoff", (float) finish.cutoff());
    } else if (finish.cover() == Finish.Cover.GLASS) {
      material.setBoolean("Glass", true);
      material.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.PremultAlpha);
      material.getAdditionalRenderState().setDepthWrite(false);
      geometry.setQueueBucket(RenderQueue.Bucket.Transparent);
    }
    geometry.setMaterial(material);
  }

  void free() {
    for (Image image : images.values()) {
      image.dispose();
      BufferUtils.destroyDirectBuffer(image.getData(0));
    }
  }

  private Texture texture(Skin skin) {
    Texture2D texture = new Texture2D(images.computeIfAbsent(skin.picture(), Finishes::image));
    texture.setMinFilter(Texture.MinFilter.Trilinear);
    texture.setMagFilter(skin.smooth() ? Texture.MagFilter.Bilinear : Texture.MagFilter.Nearest);
    texture.setWrap(Texture.WrapAxis.S, wrap(skin.across()));
    texture.setWrap(Texture.WrapAxis.T, wrap(skin.down()));
    return texture;
  }

  private static Texture.WrapMode wrap(Skin.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> Texture.WrapMode.Repeat;
      case MIRROR -> Texture.WrapMode.MirroredRepeat;
      case CLAMP -> Texture.WrapMode.EdgeClamp;
    };
  }

  /** One that is too large for OpenGL takes every so many pixels. */
  private static Image image(Picture picture) {
    int step =
        Math.ceilDiv(
            Math.max(picture.width(), picture.height()),
            Math.min(16_384, GL11.glGetInteger(GL11.GL_MAX_TEXTURE_SIZE)));
    int width = Math.ceilDiv(picture.width(), step);
    int height = Math.ceilDiv(picture.height(), step);
    ByteBuffer bytes = BufferUtils.createByteBuffer(4 * width * height);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        Tint.put(bytes, y * width + x, picture.rgb()[step * (y * picture.width() + x)]);
      }
    }
    return new Image(Image.Format.RGBA8, width, height, bytes, ColorSpace.sRGB);
  }
}
