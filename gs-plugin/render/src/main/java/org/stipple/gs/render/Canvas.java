package org.stipple.gs.render;

import com.jme3.material.RenderState;
import com.jme3.renderer.Renderer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.lwjgl.opengl.GL41;

/**
 * Where one view's splats are blended: in floats, since hundreds of faint layers cannot be blended
 * in bytes, and in sRGB values, as they were trained. They are then laid over the scene at once.
 */
final class Canvas {
  private static final RenderState REPLACE = state(RenderState.BlendMode.Off, false, false);
  private static final RenderState OVER = state(RenderState.BlendMode.PremultAlpha, false, false);
  private static final RenderState OVER_SAMPLES =
      state(RenderState.BlendMode.PremultAlpha, true, false);
  private static final RenderState DEPTH_ALONE = state(RenderState.BlendMode.Off, true, true);

  /**
   * What a frame needs besides its splats.
   *
   * @param walls whether the scene has drawn anything opaque
   * @param writesDepth whether what is drawn later is hidden where the splats are mostly opaque
   * @param trim the share of a splat's peak at which it is cut off
   */
  record Needs(
      boolean walls, boolean writesDepth, boolean rings, float trim, BooleanSupplier unwanted) {}

  private final Framebuffer sceneDepth = new Framebuffer();
  private final Framebuffer sceneColour = new Framebuffer();
  private final Framebuffer walls = new Framebuffer();
  private final Framebuffer splats = new Framebuffer();
  private final int orderTexture = GL41.glGenTextures();
  private final Stage stage;
  private final Renderer renderer;

  Canvas(Stage stage, Renderer renderer) {
    this.stage = stage;
    this.renderer = renderer;
  }

  /** Sets up for passes that replace what is there. */
  void begin() {
    renderer.applyRenderState(REPLACE);
    stage.bindQuads();
  }

  /** Returns whether it got to the end. */
  boolean blend(Target target, Optics optics, Order order, Needs needs) {
    if (needs.walls) {
      target.copy(GL41.GL_DEPTH_BUFFER_BIT, sceneDepth, target.samples, target.depthFormat);
      walls.bind(optics.width(), optics.height(), 1, GL41.GL_R32F);
      stage
          .program("SAMPLES=" + target.samples, "Screen.vert", "Walls.frag")
          .texture("sceneDepth", Framebuffer.target(target.samples), sceneDepth.texture(0))
          .set("unprojection", optics.projection().invert(new Matrix4f()))
          .floats("resolution", optics.width(), optics.height())
          .floats("sceneResolution", target.width(), target.height())
          .fill();
    }
    boolean depth = needs.writesDepth || hasEdges(target, needs);
    splats.bind(
        optics.width(),
        optics.height(),
        1,
        depth ? new Integer[] {GL41.GL_RGBA16F, GL41.GL_RG32F} : new Integer[] {GL41.GL_RGBA16F});
    for (int k = 0; k < (depth ? 2 : 1); k++) {
      GL41.glClearBufferfv(GL41.GL_COLOR, k, new float[4]);
    }
    renderer.applyRenderState(OVER);
    GL41.glBindTexture(GL41.GL_TEXTURE_BUFFER, orderTexture);
    GL41.glTexBuffer(GL41.GL_TEXTURE_BUFFER, GL41.GL_R32UI, order.buffer());
    Program program =
        stage
            .program(
                (needs.walls ? "WALLS " : "")
                    + (depth ? "DEPTH " : "")
                    + (needs.rings ? "RINGS" : ""),
                "Splat.vert",
                "Splat.frag")
            .texture("order", GL41.GL_TEXTURE_BUFFER, orderTexture)
            .texture("firsts", stage.projected().texture(0))
            .texture("seconds", stage.projected().texture(1))
            .texture("walls", walls.texture(0))
            .floats("resolution", optics.width(), optics.height())
            .set("projection", optics.projection())
            .floats("trim", needs.trim);
    return order.draw(program, needs.unwanted);
  }

  void composite(Target target, Optics optics, Needs needs) {
    if (target.linear) {
      renderer.applyRenderState(REPLACE);
      target.bind();
      target.copy(GL41.GL_COLOR_BUFFER_BIT, sceneColour, 1, target.colourFormat());
    }
    target.bind();
    String coarse = optics.coarseness() > 1 ? "COARSE " : "";
    boolean edges = hasEdges(target, needs);
    renderer.applyRenderState(edges ? OVER_SAMPLES : OVER);
    composite(target, coarse + (target.linear ? "LINEAR " : ""), edges ? target.samples : 1);
    if (needs.writesDepth) {
      renderer.applyRenderState(DEPTH_ALONE);
      composite(target, coarse + "SURFACE ", 1);
    }
  }

  void free() {
    Stream.of(sceneDepth, sceneColour, walls, splats).forEach(Framebuffer::free);
    GL41.glDeleteTextures(orderTexture);
  }

  private void composite(Target target, String definitions, int samples) {
    stage
        .program(definitions + "SAMPLES=" + samples, "Screen.vert", "Composite.frag")
        .texture("splats", splats.texture(0))
        .texture("nearness", splats.texture(1))
        .texture("scene", sceneColour.texture(0))
        .texture("sceneDepth", Framebuffer.target(samples), samples > 1 ? sceneDepth.texture(0) : 0)
        .floats("viewport", target.viewport[0], target.viewport[1], target.width(), target.height())
        .fill();
  }

  private static boolean hasEdges(Target target, Needs needs) {
    return needs.walls && target.samples > 1;
  }

  private static RenderState state(
      RenderState.BlendMode blend, boolean testsDepth, boolean depthAlone) {
    RenderState state = new RenderState();
    state.setFaceCullMode(RenderState.FaceCullMode.Off);
    state.setBlendMode(blend);
    state.setDepthTest(testsDepth);
    state.setDepthWrite(depthAlone);
    state.setColorWrite(!depthAlone);
    return state;
  }
}
