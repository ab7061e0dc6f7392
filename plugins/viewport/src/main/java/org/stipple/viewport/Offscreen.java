package org.stipple.viewport;

import com.jme3.renderer.Renderer;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL12;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.ScalarType;

/** An offscreen picture, in sRGB values. It takes the size that it is asked for. */
final class Offscreen {
  private final Renderer renderer;
  private final int samples;
  private @Nullable FrameBuffer buffer;

  Offscreen(Renderer renderer, int samples) {
    this.renderer = renderer;
    this.samples = samples;
  }

  FrameBuffer sized(int width, int height) {
    if (buffer == null || buffer.getWidth() != width || buffer.getHeight() != height) {
      free();
      buffer = new FrameBuffer(width, height, samples);
      buffer.addColorTarget(
          FrameBuffer.FrameBufferTarget.newTarget(
              new Texture2D(width, height, samples, Image.Format.RGBA8)));
      buffer.setDepthTarget(
          FrameBuffer.FrameBufferTarget.newTarget(
              new Texture2D(width, height, samples, Image.Format.Depth24)));
      // The engine loses track of what is bound if a copy is a buffer's first use.
      renderer.setFrameBuffer(buffer);
    }
    return buffer;
  }

  /** The colours are premultiplied by the coverage, which is each pixel's top byte. */
  static Picture read(Renderer renderer, FrameBuffer buffer) {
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

  /** Row after row from the top. */
  static Column depth(Renderer renderer, FrameBuffer buffer, com.jme3.renderer.Camera view) {
    int width = buffer.getWidth();
    int height = buffer.getHeight();
    float[] values = new float[width * height];
    renderer.setFrameBuffer(buffer);
    GL11.glReadPixels(0, 0, width, height, GL11.GL_DEPTH_COMPONENT, GL11.GL_FLOAT, values);
    return Column.of(
        ScalarType.FLOAT32,
        values.length,
        i -> Placing.depth(view, values[(height - 1 - i / width) * width + i % width]));
  }

  void free() {
    if (buffer != null) {
      renderer.setFrameBuffer(null);
      buffer.dispose();
      buffer.getColorTarget().getTexture().getImage().dispose();
      buffer.getDepthTarget().getTexture().getImage().dispose();
      buffer = null;
    }
  }
}
