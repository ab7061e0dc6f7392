package org.stipple.gs.render;

import com.jme3.renderer.Renderer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL41;
import org.stipple.scene.StippleException;

/** One view's part of an OpenGL context, and the stages of its frame. */
final class Painter {
  private final Stage stage = Stage.current();
  private final Optional<Order> hostOrder =
      stage.deviceOrder().isPresent() ? Optional.empty() : Optional.of(new HostOrder());
  private final Canvas canvas;

  Painter(Renderer renderer) {
    if (!GL.getCapabilities().OpenGL41) {
      throw new StippleException(
          "Splats need OpenGL 4.1, and this context has "
              + GL41.glGetString(GL41.GL_VERSION)
              + ". Call AppSettings.setRenderer with LWJGL_OPENGL43, or on macOS LWJGL_OPENGL41.");
    }
    canvas = new Canvas(stage, renderer);
  }

  /** Whether its context is still the one in use. A restart takes all that was on the old one. */
  boolean isCurrent() {
    return stage.equals(Stage.current());
  }

  /** Has these on the GPU for a view, and nothing else. */
  void hold(SplatView view, List<Shown> nodes) {
    stage.need(
        view,
        nodes.stream()
            .flatMap(
                node ->
                    Stream.concat(
                        Stream.of(
                            node.pack().places(), node.pack().shapes(), node.pack().harmonics()),
                        Stream.ofNullable(node.marks())))
            .filter(plane -> plane.ints > 0 && plane.pages.length > 0)
            .collect(Collectors.toSet()));
  }

  /** Returns whether all were drawn, in the order of this frame. */
  boolean paint(
      Target target,
      List<Shown> nodes,
      Optics optics,
      boolean exact,
      Canvas.Needs needs,
      Stopwatch watch) {
    Order order = hostOrder.or(stage::deviceOrder).orElseThrow();
    canvas.begin();
    stage.project(nodes, optics);
    watch.lap();
    boolean sorted = order.update(nodes, optics, exact);
    watch.lap();
    boolean drawn = canvas.blend(target, optics, order, needs);
    watch.lap();
    canvas.composite(target, optics, needs);
    watch.lap();
    return sorted && drawn;
  }

  long bytes() {
    return hostOrder.map(Order::bytes).orElse(0L);
  }

  void free(SplatView view) {
    canvas.free();
    hostOrder.ifPresent(Order::free);
    try (Target _ = new Target(false)) {
      hold(view, List.of());
    }
  }
}
