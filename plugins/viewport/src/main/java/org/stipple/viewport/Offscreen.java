package org.stipple.viewport;

import com.jme3.renderer.Renderer;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL12;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;

/**
 * The offscreen picture. It has float channels, because hundreds of faint layers cannot be blended
 * in bytes.
 */
final class Offscreen {
  final FrameBuffer buffer;
  final Texture2D colour;
  final Texture2D depth;
  private final Renderer renderer;

  Offscreen(Renderer renderer, int width, int height) {
    int limit = GL11.glGetInteger(GL11.GL_MAX_TEXTURE_SIZE);
    if (Math.max(width, height) > limit) {
      throw new StippleException(
          "OpenGL draws at most "
              + limit
              + " pixels a side here, and the picture is "
              + width
              + "x"
              + height
              + ".");
    }
    this.renderer = renderer;
    buffer = new FrameBuffer(width, height, 1);
    colour = new Texture2D(width, height, Image.Format.RGBA16F);
    depth = new Texture2D(width, height, Image.Format.Depth24);
    buffer.addColorTarget(FrameBuffer.FrameBufferTarget.newTarget(colour));
    buffer.setDepthTarget(FrameBuffer.FrameBufferTarget.newTarget(depth));
  }

  /** The colours are premultiplied by the coverage, which is each pixel's top byte. */
  Picture read() {
    int width = buffer.getWidth();
    int height = buffer.getHeight();
    int[] rgb = new int[width * height];
    renderer.setFrameBuffer(buffer);
    GL11.glReadPixels(0, 0, width, height, GL12.GL_BGRA, GL12.GL_UNSIGNED_INT_8_8_8_8_REV, rgb);
    int[] row = new int[width];
    for (int top = 0, bottom = rgb.length - width; top < bottom; top += width, bottom -= width) {
      System.arraycopy(rgb, top, row, 0, width);
      System.arraycopy(rgb, bottom, rgb, top, width);
      System.arraycopy(row, 0, rgb, bottom, width);
    }
    return new Picture(width, height, rgb);
  }

  void free() {
    renderer.setFrameBuffer(null);
    buffer.dispose();
    colour.getImage().dispose();
    depth.getImage().dispose();
  }
}
