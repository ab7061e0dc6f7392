package org.stipple.gs.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.system.NanoTimer;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL12;
import org.stipple.scene.Picture;
import org.stipple.scene.view.StillRenderer;

/** A bare engine, as a game would have it, with a camera at the origin that looks along z. */
final class Game implements AutoCloseable {
  /** Only for its context. */
  private final StillRenderer.Studio studio = Samples.studio(1);

  final GLRenderer renderer = new GLRenderer(new LwjglGL(), new LwjglGLExt(), new LwjglGLFboGL3());
  final Node root = new Node();
  final RenderManager manager;
  final ViewPort port;
  private final FrameBuffer buffer = new FrameBuffer(160, 120, 1);

  Game() {
    this(Image.Format.RGBA8, false);
  }

  Game(Image.Format format, boolean srgb) {
    renderer.initialize();
    manager = new RenderManager(renderer);
    manager.setTimer(new NanoTimer());
    Texture2D colour = new Texture2D(160, 120, format);
    colour
        .getImage()
        .setColorSpace(
            srgb
                ? com.jme3.texture.image.ColorSpace.sRGB
                : com.jme3.texture.image.ColorSpace.Linear);
    buffer.addColorTarget(FrameBuffer.FrameBufferTarget.newTarget(colour));
    buffer.setDepthTarget(FrameBuffer.FrameBufferTarget.newTarget(Image.Format.Depth24Stencil8));
    buffer.setSrgb(srgb);
    port = view();
  }

  ViewPort view() {
    com.jme3.renderer.Camera camera = new com.jme3.renderer.Camera(160, 120);
    camera.setFrustumPerspective(45, 4 / 3f, 0.1f, 100);
    ViewPort view = manager.createMainView("", camera);
    view.setClearFlags(true, true, true);
    view.setOutputFrameBuffer(buffer);
    view.attachScene(root);
    SplatView.of(view).setFrameBudget(0);
    return view;
  }

  /** Shows only this. */
  Picture draw(Spatial spatial) {
    root.detachAllChildren();
    root.attachChild(spatial);
    return draw();
  }

  Picture draw() {
    root.updateLogicalState(0);
    root.updateGeometricState();
    manager.render(0, false);
    int[] rgb = new int[160 * 120];
    renderer.setFrameBuffer(buffer);
    GL11.glReadPixels(0, 0, 160, 120, GL12.GL_BGRA, GL12.GL_UNSIGNED_INT_8_8_8_8_REV, rgb);
    assertThat(GL11.glGetError()).isZero();
    return new Picture(160, 120, rgb);
  }

  @Override
  public void close() {
    studio.close();
  }
}
