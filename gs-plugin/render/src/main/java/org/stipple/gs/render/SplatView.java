package org.stipple.gs.render;

import com.jme3.post.SceneProcessor;
import com.jme3.profile.AppProfiler;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Spatial;
import com.jme3.texture.FrameBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws all the {@link SplatNode}s of one viewport, sorted together, after what is opaque and
 * before what is transparent. The first node that a viewport shows adds it. Remove it from a
 * viewport that you are done with, which frees its GPU memory.
 */
public final class SplatView implements SceneProcessor {
  /**
   * What the last frame that was timed took.
   *
   * @param splats how many it drew from
   */
  public record Timing(
      int splats, double draft, double project, double sort, double blend, double composite) {
    static final Timing NONE = new Timing(0, 0, 0, 0, 0, 0);

    /** In seconds, as each stage is. */
    public double total() {
      return draft + project + sort + blend + composite;
    }
  }

  private static final double BUDGET = 0.05;

  /** A draft's splats are cut off at this share of their peak. */
  private static final float DRAFT_TRIM = 0.08f;

  private final ViewPort port;
  private final Cue cue = new Cue(this::draw);
  private final Set<SplatNode> queued = new LinkedHashSet<>();
  private final Set<SplatNode> known = new HashSet<>();
  private final Pacer pacer = new Pacer();
  private @Nullable Renderer renderer;
  private @Nullable Painter painter;
  private double budget = BUDGET;
  private boolean prepares = true;
  private boolean writesDepth = true;
  private boolean mayBeLinear = true;
  private BooleanSupplier unwanted = () -> false;
  private float across = 1;
  private float down = 1;
  private boolean walls = true;
  private boolean complete = true;
  private Timing timing = Timing.NONE;

  private SplatView(ViewPort port) {
    this.port = port;
  }

  public static SplatView of(ViewPort port) {
    for (SceneProcessor processor : port.getProcessors()) {
      if (processor instanceof SplatView view) {
        return view;
      }
    }
    SplatView view = new SplatView(port);
    port.addProcessor(view);
    return view;
  }

  /**
   * Where splats take longer than this, fewer are drawn while anything moves. With 0, every frame
   * is exact. The default is 0.05.
   */
  public void setFrameBudget(double seconds) {
    budget = seconds;
  }

  /**
   * Whether drafts are prepared as soon as a frame proves slow, and not when the first is wanted.
   * It is on by default.
   */
  public void setPreparesDrafts(boolean next) {
    prepares = next;
  }

  /**
   * Makes splats hide what is drawn after them, such as glass, wherever they are mostly opaque. It
   * is on by default.
   */
  public void setWritesDepth(boolean next) {
    writesDepth = next;
  }

  /**
   * Says that the viewport is a tile of a picture so many times as wide and as high, so that no
   * seam shows.
   */
  public void setTiles(float timesAsWide, float timesAsHigh) {
    across = timesAsWide;
    down = timesAsHigh;
  }

  /** Says that the viewport's buffer holds sRGB values, even where the renderer corrects gamma. */
  public void setHoldsSrgb() {
    mayBeLinear = false;
  }

  /** A slow frame asks this now and then, and is left unfinished once it is true. */
  public void setUnwanted(BooleanSupplier test) {
    unwanted = test;
  }

  /** Whether the last frame had every splat, in the right order. */
  public boolean isComplete() {
    return complete;
  }

  public Timing timing() {
    return timing;
  }

  /** The GPU memory that grows with the number of splats, for every viewport of this context. */
  public long gpuBytes() {
    return Stage.current().bytes() + (painter == null ? 0 : painter.bytes());
  }

  @Override
  public void initialize(RenderManager manager, ViewPort viewPort) {
    renderer = manager.getRenderer();
  }

  @Override
  public boolean isInitialized() {
    return renderer != null;
  }

  @Override
  public void preFrame(float tpf) {
    queued.clear();
    complete = true;
    if (budget == 0 || timing.draft > 0) {
      timing = Timing.NONE;
    }
    if (known.removeIf(node -> !isInScene(node)) && painter != null) {
      if (known.isEmpty()) {
        cleanup();
      } else {
        try (Target _ = new Target(false)) {
          hold(painter, List.of());
        }
      }
    }
  }

  @Override
  public void postQueue(RenderQueue queue) {
    walls = !queue.isQueueEmpty(RenderQueue.Bucket.Opaque) || !port.isClearDepth();
  }

  @Override
  public void cleanup() {
    known.clear();
    pacer.forget();
    if (painter != null && painter.isCurrent()) {
      painter.free(this);
    }
    painter = null;
  }

  @Override
  public void postFrame(@Nullable FrameBuffer out) {}

  @Override
  public void reshape(ViewPort viewPort, int width, int height) {}

  @Override
  public void setProfiler(@Nullable AppProfiler profiler) {}

  void queue(SplatNode node, RenderManager manager) {
    initialize(manager, port);
    if (queued.isEmpty()) {
      port.getQueue().addToQueue(cue, RenderQueue.Bucket.Transparent);
    }
    queued.add(node);
    known.add(node);
  }

  private boolean isInScene(@Nullable Spatial spatial) {
    return spatial != null
        && (port.getScenes().contains(spatial) || isInScene(spatial.getParent()));
  }

  /** A node that is out of sight stays on the GPU for as long as it is in the scene. */
  private void hold(Painter own, List<Shown> drafts) {
    own.hold(
        this,
        Stream.concat(known.stream().map(node -> node.shown(port.getCamera())), drafts.stream())
            .toList());
  }

  private void draw() {
    List<SplatNode> nodes = List.copyOf(queued);
    queued.clear();
    Renderer current = Objects.requireNonNull(renderer);
    try (Target target = new Target(mayBeLinear && current.isLinearizeSrgbImages())) {
      Painter own = painter != null && painter.isCurrent() ? painter : new Painter(current);
      painter = own;
      List<Shown> whole = nodes.stream().map(node -> node.shown(port.getCamera())).toList();
      List<Pyramid.Later> pyramids = nodes.stream().map(SplatNode::pyramid).toList();
      Optics optics = Optics.of(port.getCamera(), target.width(), target.height(), across, down);
      boolean drafts = pacer.drafts(whole, optics, budget);
      Stopwatch watch = new Stopwatch(pacer.times(whole, budget));
      List<Shown> drawn = drafts ? pacer.draft(whole, pyramids, optics) : whole;
      hold(own, drawn);
      watch.lap();
      boolean sorted =
          own.paint(
              target,
              drawn,
              drafts ? pacer.optics(optics) : optics,
              drafts || budget == 0,
              new Canvas.Needs(
                  walls && target.depthFormat != 0,
                  writesDepth,
                  whole.stream().anyMatch(Shown::rings),
                  drafts ? DRAFT_TRIM : 0,
                  unwanted),
              watch);
      complete = sorted && !drafts;

      if (watch.isRunning() && !unwanted.getAsBoolean()) {
        timing =
            new Timing(
                Pacer.splats(drawn),
                drafts ? watch.seconds(0) : 0,
                watch.seconds(1),
                watch.seconds(2),
                watch.seconds(3),
                watch.seconds(4));
        if (drafts) {
          pacer.tookDraft(drawn, Pacer.splats(whole), timing.total(), budget);
        } else {
          pacer.tookWhole(whole, timing.total());
          pyramids.stream()
              .filter(pyramid -> pyramid.fresh && prepares && timing.total() > 4 * BUDGET)
              .forEach(Pyramid.Later::start);
        }
      }
    }
  }
}
