package org.stipple.viewport;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.ClasspathLocator;
import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.material.plugins.J3MLoader;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Quaternion;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Quad;
import com.jme3.shader.VarType;
import com.jme3.shader.plugins.GLSLLoader;
import com.jme3.system.NanoTimer;
import com.jme3.util.BufferAllocatorFactory;
import com.jme3.util.LWJGLBufferAllocator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Placed;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;

/**
 * A context, the engine and a scene graph, for the one thread that made them. It draws only when
 * asked, so an idle window costs nothing. The graph is placed relative to the eye, so that floats
 * stay exact far out.
 */
final class Engine implements AutoCloseable {
  /** Held, or the level would be collected with it. */
  private static final Logger ENGINE_LOG = Logger.getLogger("com.jme3");

  private static final float DEPTH_RANGE = 1e7f;

  static {
    ENGINE_LOG.setLevel(Level.SEVERE);
    // The engine's default allocator cannot free a buffer on this JDK.
    System.setProperty(
        BufferAllocatorFactory.PROPERTY_BUFFER_ALLOCATOR_IMPLEMENTATION,
        LWJGLBufferAllocator.ConcurrentLWJGLBufferAllocator.class.getName());
  }

  /** Points' size in pixels, whether they get eye-dome lighting, and the grid if there is one. */
  record Look(float pointSize, boolean eyeDome, @Nullable Grid grid) {}

  private final GlContext context = GlContext.open();

  private final DesktopAssetManager assets = new DesktopAssetManager(false);
  private final Node root = new Node("root");
  private final MatParamOverride pointSize = new MatParamOverride(VarType.Float, "PointSize", 1f);
  private final Drawings drawings = new Drawings(root, assets);
  private final MeshDrawing grid;
  private final Geometry screen = new Geometry("screen", new Quad(1, 1));
  private final GLRenderer renderer;
  private final RenderManager manager;
  private final ViewPort port;
  private @Nullable Offscreen target;
  private @Nullable Offscreen lit;

  Engine() {
    GL.createCapabilities();
    renderer = new GLRenderer(new LwjglGL(), new LwjglGLExt(), new LwjglGLFboGL3());
    renderer.initialize();
    assets.registerLocator("/", ClasspathLocator.class);
    assets.registerLoader(J3MLoader.class, "j3md");
    assets.registerLoader(GLSLLoader.class, "vert", "frag", "glsllib");
    manager = new RenderManager(renderer);
    manager.setTimer(new NanoTimer());
    port = manager.createMainView("main", new com.jme3.renderer.Camera(1, 1));
    port.setBackgroundColor(ColorRGBA.BlackNoAlpha);
    port.attachScene(root);
    root.addMatParamOverride(pointSize);
    grid = Grid.mesh(assets);
    root.attachChild(grid.spatial());
    screen.setMaterial(new Material(assets, "org/stipple/viewport/EyeDome.j3md"));
  }

  String version() {
    return String.valueOf(GL11.glGetString(GL11.GL_VERSION));
  }

  String device() {
    return String.valueOf(GL11.glGetString(GL11.GL_RENDERER));
  }

  /** Puts on the GPU what is not there yet, and frees what is no longer shown. */
  void show(List<Placed> layers) {
    drawings.show(layers);
  }

  Picture draw(Eye eye, Look look) {
    return draw(eye, look, 1, 1, () -> false).orElseThrow();
  }

  /** Draws the first few of so many passes. Between them it gives up, if it is no longer wanted. */
  Optional<Picture> draw(Eye eye, Look look, int drawn, int passes, BooleanSupplier unwanted) {
    Vector3d centre = eye.camera().pose().centre();
    drawings.forEach((drawing, toWorld) -> place(drawing, toWorld, centre));
    if (look.grid() != null) {
      place(grid, look.grid().toWorld(), centre);
    }
    aim(port.getCamera(), eye);
    Offscreen current = sized(target, eye.camera());
    target = current;
    port.setOutputFrameBuffer(current.buffer);
    pointSize.setValue(look.pointSize());
    for (int pass = 0; pass < drawn; pass++) {
      if (pass > 0) {
        GL11.glFinish();
        if (unwanted.getAsBoolean()) {
          return Optional.empty();
        }
      }
      drawPass(pass, passes, pass == drawn - 1, look.grid() != null);
    }
    Picture picture = (look.eyeDome() ? light(current, eye, look) : current).read();
    renderer.postFrame();
    return Optional.of(picture);
  }

  @Override
  public void close() {
    show(List.of());
    grid.free();
    Stream.of(target, lit).filter(Objects::nonNull).forEach(Offscreen::free);
    renderer.cleanup();
    GL.setCapabilities(null);
    context.close();
  }

  private void drawPass(int pass, int passes, boolean last, boolean withGrid) {
    drawings.forEach((drawing, _) -> drawing.showPass(pass, passes, last));
    grid.showPass(pass, passes, last && withGrid);
    port.setClearFlags(pass == 0, pass == 0, pass == 0);
    root.updateLogicalState(0);
    root.updateGeometricState();
    manager.renderViewPort(port, 0);
  }

  private Offscreen light(Offscreen drawn, Eye eye, Look look) {
    Offscreen result = sized(lit, eye.camera());
    lit = result;
    Material material = screen.getMaterial();
    material.setTexture("Colour", drawn.colour);
    material.setTexture("Depth", drawn.depth);
    material.setInt("Reach", Math.max(1, Math.round(look.pointSize() / 2)));
    material.setFloat("Flatness", eye.orthographic() ? (float) (-2 * eye.near() / eye.focus()) : 0);
    renderer.setFrameBuffer(result.buffer);
    screen.updateGeometricState();
    manager.renderGeometry(screen);
    return result;
  }

  private Offscreen sized(@Nullable Offscreen old, Camera camera) {
    if (old != null
        && old.buffer.getWidth() == camera.width()
        && old.buffer.getHeight() == camera.height()) {
      return old;
    }
    Offscreen next = new Offscreen(renderer, camera.width(), camera.height());
    if (old != null) {
      old.free();
    }
    return next;
  }

  private static void place(Drawing drawing, Similarity toWorld, Vector3dc eye) {
    Vector3d shift = toWorld.apply(drawing.origin()).sub(eye);
    drawing.spatial().setLocalTranslation((float) shift.x, (float) shift.y, (float) shift.z);
    drawing.spatial().setLocalRotation(quaternion(toWorld.rotation()));
    drawing.spatial().setLocalScale((float) toWorld.scale());
  }

  /** The engine's camera has x left and y up, which is ours turned half about z. */
  private static void aim(com.jme3.renderer.Camera view, Eye eye) {
    Camera camera = eye.camera();
    double near = eye.near();
    view.setParallelProjection(eye.orthographic());
    view.resize(camera.width(), camera.height(), false);
    view.setRotation(
        quaternion(camera.pose().rotation().conjugate(new Quaterniond()).rotateZ(Math.PI)));
    double x = eye.pixelSize(near);
    double y = x * camera.fx() / camera.fy();
    view.setFrustum(
        (float) near,
        (float) near * (eye.orthographic() ? -1 : DEPTH_RANGE),
        (float) (-camera.cx() * x),
        (float) ((camera.width() - camera.cx()) * x),
        (float) (camera.cy() * y),
        (float) ((camera.cy() - camera.height()) * y));
  }

  private static Quaternion quaternion(Quaterniondc q) {
    return new Quaternion((float) q.x(), (float) q.y(), (float) q.z(), (float) q.w());
  }
}
