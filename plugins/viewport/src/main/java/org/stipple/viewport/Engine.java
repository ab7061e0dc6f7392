package org.stipple.viewport;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.ClasspathLocator;
import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.material.plugins.J3MLoader;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Quad;
import com.jme3.shader.VarType;
import com.jme3.shader.plugins.GLSLLoader;
import com.jme3.system.NanoTimer;
import com.jme3.texture.FrameBuffer;
import com.jme3.util.BufferAllocatorFactory;
import com.jme3.util.LWJGLBufferAllocator;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11;
import org.stipple.scene.Camera;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;

/**
 * A context, the engine and a scene graph, for the one thread that made them. It draws only when
 * asked, so an idle window costs nothing.
 */
final class Engine implements AutoCloseable {
  /** Held, or the level would be collected with it. */
  private static final Logger ENGINE_LOG = Logger.getLogger("com.jme3");

  private static final int SAMPLES = 4;

  static {
    ENGINE_LOG.setLevel(Level.SEVERE);
    // The engine's default allocator cannot free a buffer on this JDK.
    System.setProperty(
        BufferAllocatorFactory.PROPERTY_BUFFER_ALLOCATOR_IMPLEMENTATION,
        LWJGLBufferAllocator.ConcurrentLWJGLBufferAllocator.class.getName());
  }

  /**
   * Points' size in pixels, the grid if there is one, and that the first few of so many passes are
   * drawn.
   */
  record Look(double pointSize, @Nullable Grid grid, int drawn, int passes) {}

  private final GlContext context = GlContext.open();
  private final DesktopAssetManager assets = new DesktopAssetManager(false);
  private final Node root = new Node("root");
  private final Map<String, MatParamOverride> overrides = new HashMap<>();
  private final Drawings drawings = new Drawings(root, assets);
  private final GeometryDrawing grid;
  private final Geometry screen = new Geometry("screen", new Quad(1, 1));
  private final GLRenderer renderer;
  private final RenderManager manager;
  private final ViewPort port;
  private final Offscreen smooth;
  private final Offscreen plain;
  private final Offscreen lit;
  private boolean eyeDome;

  Engine() {
    renderer = new GLRenderer(new LwjglGL(), new LwjglGLExt(), new LwjglGLFboGL3());
    renderer.initialize();
    renderer.setLinearizeSrgbImages(true);
    assets.registerLocator("/", ClasspathLocator.class);
    assets.registerLoader(J3MLoader.class, "j3md");
    assets.registerLoader(GLSLLoader.class, "vert", "frag", "glsllib");
    manager = new RenderManager(renderer);
    manager.setTimer(new NanoTimer());
    port = manager.createMainView("main", new com.jme3.renderer.Camera(1, 1));
    port.setBackgroundColor(ColorRGBA.BlackNoAlpha);
    port.attachScene(root);
    grid = Grid.mesh(assets);
    // Behind everything, so that its faint lines cut no dark ones into splats.
    grid.spatial().setQueueBucket(RenderQueue.Bucket.Sky);
    grid.spatial().getMaterial().getAdditionalRenderState().setDepthWrite(false);
    root.attachChild(grid.spatial());
    screen.setMaterial(new Material(assets, "org/stipple/viewport/EyeDome.j3md"));
    smooth = new Offscreen(renderer, SAMPLES);
    plain = new Offscreen(renderer, 1);
    lit = new Offscreen(renderer, 1);
  }

  String version() {
    return String.valueOf(GL11.glGetString(GL11.GL_VERSION));
  }

  String device() {
    return String.valueOf(GL11.glGetString(GL11.GL_RENDERER));
  }

  /** Puts on the GPU what is not there yet, and frees what is no longer shown. */
  void show(Setup setup) {
    drawings.show(setup.layers());
    eyeDome = setup.eyeDome();
    Map.of(
            "ToSun",
            setup.lighting().toSun(setup.up()),
            "Sun",
            setup.lighting().sunColour(),
            "Up",
            setup.up(),
            "Ambient",
            setup.lighting().ambientColour())
        .forEach((name, value) -> override(VarType.Vector3, name, Placing.vector(value)));
  }

  /** Empty if it was given up. */
  Optional<Still> draw(Eye eye, Look look, Demands demands) {
    Camera camera = eye.camera();
    Vector3d centre = camera.pose().centre();
    Demands all = demands.withDepth(demands.depth() || drawings.all().anyMatch(Drawing::hasGlass));
    drawings.forEach(
        (drawing, toWorld) -> {
          Placing.place(drawing, toWorld, centre);
          drawing.prepare(port, all);
        });
    if (look.grid != null) {
      Placing.place(grid, look.grid.toWorld(), centre);
    }
    Placing.aim(port.getCamera(), eye);
    override(VarType.Float, "PointSize", (float) look.pointSize);
    FrameBuffer drawn = plain.sized(camera.width(), camera.height());
    boolean smoothed = demands.budget() == 0 && hasEdges();
    port.setOutputFrameBuffer(smoothed ? smooth.sized(camera.width(), camera.height()) : drawn);
    for (int pass = 0; pass < look.drawn; pass++) {
      drawPass(pass, look);
      GL11.glFinish();
      if ((pass < look.drawn - 1 || !pace().complete()) && demands.unwanted().getAsBoolean()) {
        return Optional.empty();
      }
    }
    if (smoothed) {
      renderer.copyFrameBuffer(port.getOutputFrameBuffer(), drawn, true, demands.depth());
    }
    Still still =
        new Still(
            Offscreen.read(renderer, eyeDome ? light(drawn, eye, look) : drawn),
            demands.depth()
                ? Optional.of(Offscreen.depth(renderer, drawn, port.getCamera()))
                : Optional.empty());
    renderer.postFrame();
    return Optional.of(still);
  }

  /** Whether a finished frame is smoothed, which one with a budget is not. */
  boolean hasEdges() {
    return drawings.all().anyMatch(Drawing::hasEdges);
  }

  /** That of the last frame. Drawings that pace themselves do so together. */
  Drawing.Pace pace() {
    return drawings
        .all()
        .map(Drawing::pace)
        .max(Comparator.comparingDouble(Drawing.Pace::seconds))
        .orElse(Drawing.Pace.NONE);
  }

  @Override
  public void close() {
    drawings.show(List.of());
    port.clearProcessors();
    grid.free();
    Stream.of(smooth, plain, lit).forEach(Offscreen::free);
    renderer.cleanup();
    GL.setCapabilities(null);
    context.close();
  }

  private void override(VarType type, String name, Object value) {
    overrides
        .computeIfAbsent(
            name,
            _ -> {
              MatParamOverride override = new MatParamOverride(type, name, value);
              root.addMatParamOverride(override);
              return override;
            })
        .setValue(value);
  }

  private void drawPass(int pass, Look look) {
    boolean last = pass == look.drawn - 1;
    drawings.forEach((drawing, _) -> drawing.showPass(pass, look.passes, last));
    grid.showPass(pass, look.passes, last && look.grid != null);
    port.setClearFlags(pass == 0, pass == 0, pass == 0);
    root.updateLogicalState(0);
    root.updateGeometricState();
    manager.renderViewPort(port, 0);
  }

  private FrameBuffer light(FrameBuffer drawn, Eye eye, Look look) {
    Material material = screen.getMaterial();
    material.setTexture("Colour", drawn.getColorTarget().getTexture());
    material.setTexture("Depth", drawn.getDepthTarget().getTexture());
    material.setInt("Reach", (int) Math.max(1, Math.round(look.pointSize / 2)));
    material.setFloat("Flatness", eye.orthographic() ? (float) (-2 * eye.near() / eye.focus()) : 0);
    FrameBuffer result = lit.sized(drawn.getWidth(), drawn.getHeight());
    renderer.setFrameBuffer(result);
    screen.updateGeometricState();
    manager.renderGeometry(screen);
    return result;
  }
}
