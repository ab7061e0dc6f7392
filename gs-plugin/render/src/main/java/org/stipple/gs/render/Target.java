package org.stipple.gs.render;

import org.lwjgl.opengl.GL41;

/**
 * What the engine was drawing into when the splats' turn came, and the state that it expects to
 * find again.
 */
final class Target implements AutoCloseable {
  /** Left, bottom, width and height. */
  final int[] viewport = new int[4];

  final int samples = Math.max(1, GL41.glGetInteger(GL41.GL_SAMPLES));
  private final int draw = GL41.glGetInteger(GL41.GL_DRAW_FRAMEBUFFER_BINDING);
  private final int read = GL41.glGetInteger(GL41.GL_READ_FRAMEBUFFER_BINDING);
  private final int program = GL41.glGetInteger(GL41.GL_CURRENT_PROGRAM);
  private final int vertexArray = GL41.glGetInteger(GL41.GL_VERTEX_ARRAY_BINDING);
  private final int unit = GL41.glGetInteger(GL41.GL_ACTIVE_TEXTURE);
  private final boolean scissor = GL41.glIsEnabled(GL41.GL_SCISSOR_TEST);
  private final boolean encodes = GL41.glIsEnabled(GL41.GL_FRAMEBUFFER_SRGB);

  /** Whether it holds linear light, and not sRGB values. */
  final boolean linear;

  /** The format of its depth buffer, or 0 if it has none. */
  final int depthFormat;

  /** The engine works in linear light if it corrects gamma. */
  Target(boolean correctsGamma) {
    GL41.glGetIntegerv(GL41.GL_VIEWPORT, viewport);
    linear =
        correctsGamma
            && draw != 0
            && !(encodes
                && ask(GL41.GL_COLOR_ATTACHMENT0, GL41.GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING)
                    == GL41.GL_SRGB);
    depthFormat = depthFormat(draw == 0 ? GL41.GL_DEPTH : GL41.GL_DEPTH_ATTACHMENT);
    GL41.glDisable(GL41.GL_SCISSOR_TEST);
    GL41.glDisable(GL41.GL_FRAMEBUFFER_SRGB);
    GL41.glActiveTexture(GL41.GL_TEXTURE0 + Program.FIRST_UNIT);
  }

  int width() {
    return viewport[2];
  }

  int height() {
    return viewport[3];
  }

  /** Samples can be resolved only into the same format. It must be bound, and linear. */
  int colourFormat() {
    boolean floats =
        ask(GL41.GL_COLOR_ATTACHMENT0, GL41.GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
            == GL41.GL_FLOAT;
    boolean alpha = ask(GL41.GL_COLOR_ATTACHMENT0, GL41.GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    return switch (ask(GL41.GL_COLOR_ATTACHMENT0, GL41.GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE)) {
      case 8 -> alpha ? GL41.GL_RGBA8 : GL41.GL_RGB8;
      case 10 -> GL41.GL_RGB10_A2;
      case 11 -> GL41.GL_R11F_G11F_B10F;
      case 32 -> alpha ? GL41.GL_RGBA32F : GL41.GL_RGB32F;
      default -> !floats ? GL41.GL_RGBA16 : alpha ? GL41.GL_RGBA16F : GL41.GL_RGB16F;
    };
  }

  /** Copies the viewport's colour or depth into a surface. */
  void copy(int what, Framebuffer into, int intoSamples, int format) {
    into.bind(width(), height(), intoSamples, format);
    GL41.glBindFramebuffer(GL41.GL_READ_FRAMEBUFFER, draw);
    GL41.glBlitFramebuffer(
        viewport[0],
        viewport[1],
        viewport[0] + width(),
        viewport[1] + height(),
        0,
        0,
        width(),
        height(),
        what,
        GL41.GL_NEAREST);
  }

  /** Draws into it again, but in sRGB values whatever the engine does. */
  void bind() {
    GL41.glBindFramebuffer(GL41.GL_DRAW_FRAMEBUFFER, draw);
    GL41.glViewport(viewport[0], viewport[1], width(), height());
  }

  @Override
  public void close() {
    bind();
    GL41.glBindFramebuffer(GL41.GL_READ_FRAMEBUFFER, read);
    GL41.glUseProgram(program);
    GL41.glBindVertexArray(vertexArray);
    GL41.glActiveTexture(unit);
    if (scissor) {
      GL41.glEnable(GL41.GL_SCISSOR_TEST);
    }
    if (encodes) {
      GL41.glEnable(GL41.GL_FRAMEBUFFER_SRGB);
    }
  }

  /** Depth can be copied only into the same format. */
  private int depthFormat(int attachment) {
    int bits = ask(attachment, GL41.GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    boolean stencil =
        ask(draw == 0 ? GL41.GL_STENCIL : attachment, GL41.GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)
            > 0;
    if (ask(attachment, GL41.GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL41.GL_FLOAT) {
      return stencil ? GL41.GL_DEPTH32F_STENCIL8 : GL41.GL_DEPTH_COMPONENT32F;
    }
    return switch (bits) {
      case 0 -> 0;
      case 16 -> GL41.GL_DEPTH_COMPONENT16;
      case 32 -> GL41.GL_DEPTH_COMPONENT32;
      default -> stencil ? GL41.GL_DEPTH24_STENCIL8 : GL41.GL_DEPTH_COMPONENT24;
    };
  }

  private static int ask(int attachment, int what) {
    return GL41.glGetFramebufferAttachmentParameteri(
                GL41.GL_DRAW_FRAMEBUFFER, attachment, GL41.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
            == GL41.GL_NONE
        ? 0
        : GL41.glGetFramebufferAttachmentParameteri(GL41.GL_DRAW_FRAMEBUFFER, attachment, what);
  }
}
