package org.stipple.gs.render;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.lwjgl.opengl.GL43;

/**
 * Culls and sorts in compute shaders, and draws with a command that they write, so the host never
 * waits.
 */
final class DeviceOrder implements Order {
  /** Keys for one work group. */
  static final int TILE = 4096;

  private static final int DIGITS = 256;
  private static final int PASSES = 4;
  private static final int COUNTS = 4;
  private static final int COMMAND = 5;

  /** Two pairs of keys and indices, the counts and the command. */
  private final int[] buffers = new int[6];

  private final Stage stage;
  private int capacity;

  DeviceOrder(Stage stage) {
    this.stage = stage;
    GL43.glGenBuffers(buffers);
  }

  @Override
  public boolean update(List<Shown> nodes, Optics optics, boolean exact) {
    int slots = Plane.ROW * nodes.stream().mapToInt(node -> node.pack().pages()).sum();
    int tiles = Math.max(1, Math.ceilDiv(slots, TILE));
    // The engine remembers what it has bound.
    int general = GL43.glGetInteger(GL43.GL_SHADER_STORAGE_BUFFER_BINDING);
    int[] engines =
        IntStream.range(0, buffers.length)
            .map(k -> GL43.glGetIntegeri(GL43.GL_SHADER_STORAGE_BUFFER_BINDING, k))
            .toArray();
    if (tiles * TILE > capacity) {
      capacity = tiles * TILE;
      for (int k = 0; k < buffers.length; k++) {
        GL43.glBindBuffer(GL43.GL_SHADER_STORAGE_BUFFER, buffers[k]);
        GL43.glBufferData(GL43.GL_SHADER_STORAGE_BUFFER, bytes(k), GL43.GL_DYNAMIC_COPY);
      }
      Framebuffer.checkMemory();
    }
    for (int pass = 0; pass < PASSES; pass++) {
      for (int k = 0; k < buffers.length; k++) {
        GL43.glBindBufferBase(
            GL43.GL_SHADER_STORAGE_BUFFER, k, buffers[k < COUNTS ? k ^ (2 * (pass % 2)) : k]);
      }
      String which = pass == 0 ? " FIRST" : pass == PASSES - 1 ? " LAST" : "";
      for (String kernel : List.of("COUNT" + which, "SCAN", "SCATTER" + which)) {
        stage
            .program(kernel, "Sort.comp")
            .texture("firsts", stage.projected().texture(0))
            .set("slots", slots)
            .set("tiles", tiles)
            .set("shift", 8 * pass);
        GL43.glDispatchCompute(kernel.equals("SCAN") ? DIGITS : tiles, 1, 1);
        GL43.glMemoryBarrier(GL43.GL_SHADER_STORAGE_BARRIER_BIT);
      }
    }
    GL43.glMemoryBarrier(GL43.GL_TEXTURE_FETCH_BARRIER_BIT | GL43.GL_COMMAND_BARRIER_BIT);
    for (int k = 0; k < buffers.length; k++) {
      GL43.glBindBufferBase(GL43.GL_SHADER_STORAGE_BUFFER, k, engines[k]);
    }
    GL43.glBindBuffer(GL43.GL_SHADER_STORAGE_BUFFER, general);
    return true;
  }

  @Override
  public int buffer() {
    return buffers[1];
  }

  @Override
  public boolean draw(Program program, BooleanSupplier unwanted) {
    GL43.glBindBuffer(GL43.GL_DRAW_INDIRECT_BUFFER, buffers[COMMAND]);
    GL43.glDrawElementsIndirect(GL43.GL_TRIANGLES, GL43.GL_UNSIGNED_SHORT, 0);
    GL43.glBindBuffer(GL43.GL_DRAW_INDIRECT_BUFFER, 0);
    return true;
  }

  @Override
  public long bytes() {
    return IntStream.range(0, buffers.length).mapToLong(this::bytes).sum();
  }

  @Override
  public void free() {
    GL43.glDeleteBuffers(buffers);
  }

  private long bytes(int buffer) {
    return 4L
        * (buffer == COMMAND ? 6 : buffer == COUNTS ? DIGITS * (1 + capacity / TILE) : capacity);
  }
}
