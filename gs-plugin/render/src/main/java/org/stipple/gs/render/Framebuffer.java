package org.stipple.gs.render;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL41;
import org.stipple.scene.StippleException;

/**
 * Textures of one size, and the framebuffer that draws into them. It holds none until it is first
 * bound.
 */
final class Framebuffer {
  private record Shape(int width, int height, int samples, List<Integer> formats) {}

  private @Nullable Shape shape;
  private int[] textures = new int[0];
  private int framebuffer;

  /** Makes it the target, and the viewport. The textures stay for as long as the arguments do. */
  void bind(int width, int height, int samples, Integer... formats) {
    Shape wanted = new Shape(width, height, samples, List.of(formats));
    if (!wanted.equals(shape)) {
      free();
      framebuffer = GL41.glGenFramebuffers();
      GL41.glBindFramebuffer(GL41.GL_DRAW_FRAMEBUFFER, framebuffer);
      textures =
          wanted.formats.stream()
              .mapToInt(format -> texture(format, width, height, samples))
              .toArray();
      int[] attachments =
          IntStream.range(0, formats.length).map(k -> attachment(formats[k], k)).toArray();
      for (int k = 0; k < formats.length; k++) {
        GL41.glFramebufferTexture(GL41.GL_DRAW_FRAMEBUFFER, attachments[k], textures[k], 0);
      }
      GL41.glDrawBuffers(
          Arrays.stream(attachments)
              .map(one -> one == GL41.GL_DEPTH_ATTACHMENT ? GL41.GL_NONE : one)
              .toArray());
      shape = wanted;
    }
    GL41.glBindFramebuffer(GL41.GL_DRAW_FRAMEBUFFER, framebuffer);
    GL41.glViewport(0, 0, width, height);
  }

  /** One of its textures, or 0 if it has not so many. */
  int texture(int index) {
    return index < textures.length ? textures[index] : 0;
  }

  void free() {
    if (shape != null) {
      GL41.glDeleteFramebuffers(framebuffer);
      GL41.glDeleteTextures(textures);
      textures = new int[0];
      shape = null;
    }
  }

  static int target(int samples) {
    return samples > 1 ? GL41.GL_TEXTURE_2D_MULTISAMPLE : GL41.GL_TEXTURE_2D;
  }

  /** A new texture, which is left bound. */
  static int texture(int format, int width, int height, int samples) {
    int texture = GL41.glGenTextures();
    GL41.glBindTexture(target(samples), texture);
    if (samples > 1) {
      GL41.glTexImage2DMultisample(target(samples), samples, format, width, height, true);
    } else {
      int type =
          switch (format) {
            case GL41.GL_DEPTH24_STENCIL8 -> GL41.GL_UNSIGNED_INT_24_8;
            case GL41.GL_DEPTH32F_STENCIL8 -> GL41.GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
            default -> GL41.GL_UNSIGNED_INT;
          };
      GL41.glTexImage2D(GL41.GL_TEXTURE_2D, 0, format, width, height, 0, layout(format), type, 0L);
      int filter = format == GL41.GL_RGBA16F ? GL41.GL_LINEAR : GL41.GL_NEAREST;
      GL41.glTexParameteri(GL41.GL_TEXTURE_2D, GL41.GL_TEXTURE_MIN_FILTER, filter);
      GL41.glTexParameteri(GL41.GL_TEXTURE_2D, GL41.GL_TEXTURE_MAG_FILTER, filter);
      GL41.glTexParameteri(GL41.GL_TEXTURE_2D, GL41.GL_TEXTURE_WRAP_S, GL41.GL_CLAMP_TO_EDGE);
      GL41.glTexParameteri(GL41.GL_TEXTURE_2D, GL41.GL_TEXTURE_WRAP_T, GL41.GL_CLAMP_TO_EDGE);
    }
    checkMemory();
    return texture;
  }

  static void checkMemory() {
    if (GL41.glGetError() == GL41.GL_OUT_OF_MEMORY) {
      throw new StippleException(
          "The graphics card has no room for these splats. Hide a layer, or subsample it.");
    }
  }

  private static int attachment(int format, int index) {
    return layout(format) == GL41.GL_DEPTH_COMPONENT || layout(format) == GL41.GL_DEPTH_STENCIL
        ? GL41.GL_DEPTH_ATTACHMENT
        : GL41.GL_COLOR_ATTACHMENT0 + index;
  }

  private static int layout(int format) {
    return switch (format) {
      case GL41.GL_RGBA32UI, GL41.GL_R32UI -> GL41.GL_RGBA_INTEGER;
      case GL41.GL_DEPTH24_STENCIL8, GL41.GL_DEPTH32F_STENCIL8 -> GL41.GL_DEPTH_STENCIL;
      case GL41.GL_DEPTH_COMPONENT16,
          GL41.GL_DEPTH_COMPONENT24,
          GL41.GL_DEPTH_COMPONENT32,
          GL41.GL_DEPTH_COMPONENT32F ->
          GL41.GL_DEPTH_COMPONENT;
      default -> GL41.GL_RGBA;
    };
  }
}
