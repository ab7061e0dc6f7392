package org.stipple.gs.render;

import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.stream.IntStream;
import org.joml.Matrix3f;
import org.joml.Quaternionf;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;

/**
 * Packs splats into textures, which OpenGL 4.1 has where it lacks storage buffers. A row holds
 * {@link #ROW} splats.
 */
final class SplatTextures {
  static final int ROW = 1024;

  /** What the least texture size that OpenGL 4.1 promises can hold. */
  static final int MAX_SPLATS = ROW * 16_384;

  private SplatTextures() {}

  /**
   * Four texels a splat: its three scaled axes, each with one coordinate of the centre, then colour
   * and opacity.
   */
  static Texture2D shapes(SplatLayer splats, float[][] positions) {
    Texture2D texture = blank(Image.Format.RGBA32F, 4, splats.count());
    FloatBuffer data = texture.getImage().getData(0).asFloatBuffer();
    Column[] q = splats.columns(SplatLayer.ROTATION);
    Column[] scale = splats.columns(SplatLayer.SCALE);
    Column[] dc = splats.columns(SplatLayer.DC);
    Column opacity = splats.table().column(SplatLayer.OPACITY);
    Parallel.forBlocks(
        splats.count(),
        "",
        Progress.NONE,
        (from, to) -> {
          Quaternionf turn = new Quaternionf();
          Matrix3f axes = new Matrix3f();
          for (int row = from; row < to; row++) {
            turn.set(
                q[1].getFloat(row), q[2].getFloat(row), q[3].getFloat(row), q[0].getFloat(row));
            axes.set(turn.lengthSquared() > 0 ? turn.normalize() : turn.identity());
            for (int axis = 0; axis < 3; axis++) {
              float size = (float) Math.exp(scale[axis].get(row));
              for (int k = 0; k < 3; k++) {
                data.put(16 * row + 4 * axis + k, size * axes.get(axis, k));
              }
              data.put(16 * row + 4 * axis + 3, positions[axis][row]);
              data.put(16 * row + 12 + axis, (float) Harmonics.toColour(dc[axis].get(row)));
            }
            data.put(16 * row + 15, (float) (1 / (1 + Math.exp(-opacity.get(row)))));
          }
        });
    return texture;
  }

  /** A texel of half floats for each coefficient above degree 0. The degree must be at least 1. */
  static Texture2D harmonics(SplatLayer splats) {
    int rest = Harmonics.restCount(splats.shDegree());
    Texture2D texture = blank(Image.Format.RGBA16F, rest, splats.count());
    ShortBuffer data = texture.getImage().getData(0).asShortBuffer();
    Column[] columns =
        IntStream.range(0, 3 * rest)
            .mapToObj(k -> splats.harmonic(1 + k / 3, k % 3))
            .toArray(Column[]::new);
    Parallel.forBlocks(
        splats.count(),
        "",
        Progress.NONE,
        (from, to) -> {
          for (int k = 0; k < columns.length; k++) {
            for (int row = from; row < to; row++) {
              data.put(
                  4 * (row * rest + k / 3) + k % 3, Float.floatToFloat16(columns[k].getFloat(row)));
            }
          }
        });
    return texture;
  }

  /** Four bytes for each splat: a colour, and how much of it is taken, as {@link Tint} has them. */
  static Texture2D marks(int count) {
    return blank(Image.Format.RGBA8, 1, count);
  }

  /** A float for each splat, to hold the order of drawing. */
  static Texture2D order(int count) {
    return blank(Image.Format.R32F, 1, count);
  }

  static int rows(int count) {
    return Math.max(1, Math.ceilDiv(count, ROW));
  }

  private static Texture2D blank(Image.Format format, int texels, int count) {
    ByteBuffer data =
        BufferUtils.createByteBuffer(texels * ROW * rows(count) * (format.getBitsPerPixel() / 8));
    Texture2D texture =
        new Texture2D(new Image(format, texels * ROW, rows(count), data, ColorSpace.Linear));
    texture.setMinFilter(Texture.MinFilter.NearestNoMipMaps);
    texture.setMagFilter(Texture.MagFilter.Nearest);
    return texture;
  }
}
