package org.stipple.gs.render;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL41;

/**
 * Sorts on other threads, for OpenGL 4.1, which has no compute shaders, and for software, on which
 * they are slower.
 */
final class HostOrder implements Order {
  /** Pages that are drawn between two chances to give up. */
  private static final int SLICE = 32;

  private record Request(List<Shown> nodes, Optics optics, boolean culled) {
    List<Integer> layout() {
      return nodes.stream().map(node -> node.pack().pages()).toList();
    }

    boolean is(List<Shown> otherNodes, Optics otherOptics) {
      return nodes.equals(otherNodes) && optics.equals(otherOptics);
    }
  }

  private record Sorted(Request request, IntBuffer order) {}

  private final DepthSort sort = new DepthSort();
  private final int buffer = GL41.glGenBuffers();
  private @Nullable CompletableFuture<Sorted> running;
  private @Nullable Request held;
  private int count;

  @Override
  public boolean update(List<Shown> nodes, Optics optics, boolean exact) {
    if (running != null && running.isDone()) {
      take();
    }
    if (held != null && held.is(nodes, optics)) {
      return true;
    }
    // An order that may be used for later frames must leave nothing out.
    Request wanted = new Request(nodes, optics, exact);
    boolean waits = exact || held == null || held.culled || !held.layout().equals(wanted.layout());
    if (waits) {
      take();
    }
    if (running == null) {
      running =
          CompletableFuture.supplyAsync(() -> new Sorted(wanted, sort.sort(nodes, optics, exact)));
    }
    if (waits) {
      take();
    }
    return waits;
  }

  @Override
  public int buffer() {
    return buffer;
  }

  @Override
  public boolean draw(Program program, BooleanSupplier unwanted) {
    for (int page = 0; page < count / Plane.ROW; page += SLICE) {
      if (page > 0 && unwanted.getAsBoolean()) {
        return false;
      }
      program.set("firstPage", page);
      GL41.glDrawElementsInstanced(
          GL41.GL_TRIANGLES,
          6 * Plane.ROW,
          GL41.GL_UNSIGNED_SHORT,
          0,
          Math.min(SLICE, count / Plane.ROW - page));
    }
    return true;
  }

  @Override
  public long bytes() {
    return 4L * count;
  }

  @Override
  public void free() {
    GL41.glDeleteBuffers(buffer);
  }

  private void take() {
    CompletableFuture<Sorted> finishing = running;
    running = null;
    if (finishing != null) {
      Sorted sorted = finishing.join();
      held = sorted.request;
      count = sorted.order.remaining();
      GL41.glBindBuffer(GL41.GL_TEXTURE_BUFFER, buffer);
      GL41.glBufferData(GL41.GL_TEXTURE_BUFFER, Math.max(4, bytes()), GL41.GL_STREAM_DRAW);
      if (count > 0) {
        Objects.requireNonNull(
                GL41.glMapBufferRange(
                    GL41.GL_TEXTURE_BUFFER,
                    0,
                    bytes(),
                    GL41.GL_MAP_WRITE_BIT | GL41.GL_MAP_INVALIDATE_BUFFER_BIT))
            .asIntBuffer()
            .put(sorted.order);
        GL41.glUnmapBuffer(GL41.GL_TEXTURE_BUFFER);
      }
    }
  }
}
