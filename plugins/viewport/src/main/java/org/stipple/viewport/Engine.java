package org.stipple.viewport;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.ClasspathLocator;
import com.jme3.material.MatParamOverride;
import com.jme3.material.plugins.J3MLoader;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Quaternion;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.scene.Node;
import com.jme3.shader.VarType;
import com.jme3.shader.plugins.GLSLLoader;
import com.jme3.system.NanoTimer;
import com.jme3.util.BufferAllocatorFactory;
import com.jme3.util.LWJGLBufferAllocator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Services;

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

  /**
   * How a picture is drawn: the near plane, the background as {@code 0xRRGGBB}, and points' size in
   * pixels.
   */
  record Look(double near, int background, float pointSize) {}

  private final GlContext context = GlContext.open();
  private final List<LayerRenderer> layerRenderers = Services.all(LayerRenderer.class);
  private final DesktopAssetManager assets = new DesktopAssetManager(false);
  private final Node root = new Node("root");
  private final MatParamOverride pointSize = new MatParamOverride(VarType.Float, "PointSize", 1f);
  private final Map<List<Placed>, Drawing> drawings = new HashMap<>();
  private final GLRenderer renderer;
  private final RenderManager manager;
  private final ViewPort port;
  private @Nullable Offscreen target;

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
    port.getCamera().setParallelProjection(false);
    port.setClearFlags(true, true, true);
    port.attachScene(root);
    root.addMatParamOverride(pointSize);
  }

  String version() {
    return String.valueOf(GL11.glGetString(GL11.GL_VERSION));
  }

  String device() {
    return String.valueOf(GL11.glGetString(GL11.GL_RENDERER));
  }

  Picture draw(List<Placed> layers, Camera camera, Look look) {
    show(layers);
    drawings.forEach(
        (batch, drawing) -> place(drawing, batch.getFirst().toWorld(), camera.pose().centre()));
    aim(port.getCamera(), camera, look.near());
    Offscreen current = target;
    if (current == null
        || current.buffer.getWidth() != camera.width()
        || current.buffer.getHeight() != camera.height()) {
      freeTarget();
      current = new Offscreen(renderer, camera.width(), camera.height());
      target = current;
    }
    port.setOutputFrameBuffer(current.buffer);
    port.setBackgroundColor(new ColorRGBA().fromIntARGB(0xff000000 | look.background()));
    pointSize.setValue(look.pointSize());
    root.updateLogicalState(0);
    root.updateGeometricState();
    manager.renderViewPort(port, 0);
    renderer.postFrame();
    return current.read();
  }

  @Override
  public void close() {
    show(List.of());
    freeTarget();
    renderer.cleanup();
    GL.setCapabilities(null);
    context.close();
  }

  private void show(List<Placed> layers) {
    Map<List<Placed>, LayerRenderer> wanted = new LinkedHashMap<>();
    for (LayerRenderer one : layerRenderers) {
      one.batches(layers.stream().filter(placed -> one.draws(placed.layer())).toList())
          .forEach(batch -> wanted.put(batch, one));
    }
    for (List<Placed> batch : List.copyOf(drawings.keySet())) {
      if (!wanted.containsKey(batch)) {
        Drawing old = Objects.requireNonNull(drawings.remove(batch));
        old.spatial().removeFromParent();
        old.free();
      }
    }
    wanted.forEach(
        (batch, one) ->
            root.attachChild(
                drawings.computeIfAbsent(batch, _ -> one.create(batch, assets)).spatial()));
  }

  private void freeTarget() {
    if (target != null) {
      target.free();
      target = null;
    }
  }

  private static void place(Drawing drawing, Matrix4dc toWorld, Vector3dc eye) {
    Vector3d shift = toWorld.transformPosition(drawing.origin(), new Vector3d()).sub(eye);
    Vector3d scale = toWorld.getScale(new Vector3d());
    drawing.spatial().setLocalTranslation((float) shift.x, (float) shift.y, (float) shift.z);
    drawing
        .spatial()
        .setLocalRotation(quaternion(toWorld.getUnnormalizedRotation(new Quaterniond())));
    drawing.spatial().setLocalScale((float) scale.x, (float) scale.y, (float) scale.z);
  }

  /** The engine's camera has x left and y up, which is ours turned half about z. */
  private static void aim(com.jme3.renderer.Camera view, Camera camera, double near) {
    view.resize(camera.width(), camera.height(), false);
    view.setRotation(
        quaternion(camera.pose().rotation().conjugate(new Quaterniond()).rotateZ(Math.PI)));
    double x = near / camera.fx();
    double y = near / camera.fy();
    view.setFrustum(
        (float) near,
        (float) near * DEPTH_RANGE,
        (float) (-camera.cx() * x),
        (float) ((camera.width() - camera.cx()) * x),
        (float) (camera.cy() * y),
        (float) ((camera.cy() - camera.height()) * y));
  }

  private static Quaternion quaternion(Quaterniondc q) {
    return new Quaternion((float) q.x(), (float) q.y(), (float) q.z(), (float) q.w());
  }
}
