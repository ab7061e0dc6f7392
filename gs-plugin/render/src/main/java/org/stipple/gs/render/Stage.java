package org.stipple.gs.render;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.joml.Matrix4f;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL41;
import org.lwjgl.opengl.GLCapabilities;

/**
 * What all views on one OpenGL context share: the programs, the splats, and the room in which they
 * are projected.
 */
final class Stage {
  /** Set to cpu or gpu, this chooses where splats are sorted. */
  static final String SORT_PROPERTY = "stipple.sort";

  private static final Map<GLCapabilities, Stage> STAGES =
      Collections.synchronizedMap(new WeakHashMap<>());

  final PlaneTextures planes = new PlaneTextures();
  private final Map<SplatView, Set<Plane>> users = new HashMap<>();
  private final Map<String, Program> programs = new HashMap<>();
  private final Framebuffer projected = new Framebuffer();
  private @Nullable DeviceOrder deviceOrder;
  private int rows;
  private int quads;
  private int corners;

  /** That of this thread's context. */
  static Stage current() {
    return STAGES.computeIfAbsent(GL.getCapabilities(), _ -> new Stage());
  }

  /** Says which planes a view needs. When no view needs any, everything is freed. */
  void need(SplatView view, Set<Plane> needed) {
    Set<Plane> before = needed.isEmpty() ? users.remove(view) : users.put(view, needed);
    if (!needed.equals(before)) {
      planes.keep(users.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
    }
    if (users.isEmpty()) {
      free();
    }
  }

  /** The sort on the GPU, if that is the one to use here. */
  Optional<Order> deviceOrder() {
    if (deviceOrder == null && GL.getCapabilities().OpenGL43) {
      boolean software =
          String.valueOf(GL41.glGetString(GL41.GL_RENDERER)).matches("(llvmpipe|softpipe).*");
      deviceOrder =
          System.getProperty(SORT_PROPERTY, software ? "cpu" : "gpu").equals("gpu")
              ? new DeviceOrder(this)
              : null;
    }
    return Optional.ofNullable(deviceOrder);
  }

  /** Makes a program current. */
  Program program(String definitions, String... files) {
    return programs
        .computeIfAbsent(
            definitions + Arrays.toString(files), _ -> new Program(definitions, List.of(files)))
        .use();
  }

  Framebuffer projected() {
    return projected;
  }

  /** Binds a page of quads, which have no attributes. An instance for each splat is far slower. */
  void bindQuads() {
    if (quads == 0) {
      quads = GL41.glGenVertexArrays();
      corners = GL41.glGenBuffers();
      short[] indices = new short[6 * Plane.ROW];
      for (int k = 0; k < indices.length; k++) {
        indices[k] = (short) (k / 6 * 4 + "012213".charAt(k % 6) - '0');
      }
      GL41.glBindVertexArray(quads);
      GL41.glBindBuffer(GL41.GL_ELEMENT_ARRAY_BUFFER, corners);
      GL41.glBufferData(GL41.GL_ELEMENT_ARRAY_BUFFER, indices, GL41.GL_STATIC_DRAW);
    }
    GL41.glBindVertexArray(quads);
  }

  /** Projects the nodes into rows of their own, one after the other. */
  void project(List<Shown> nodes, Optics optics) {
    rows = Math.max(rows, nodes.stream().mapToInt(node -> node.pack().pages()).sum());
    projected.bind(Plane.ROW, Math.max(1, rows), 1, GL41.GL_RGBA32UI, GL41.GL_RGBA32UI);
    int first = 0;
    for (Shown node : nodes) {
      Pack pack = node.pack();
      Vector4f eye =
          node.toView()
              .invertAffine(new Matrix4f())
              .getColumn(optics.isPerspective() ? 3 : 2, new Vector4f());
      GL41.glViewport(0, first, Plane.ROW, pack.pages());
      program(
              "DEGREE=" + pack.degree() + (node.marks() == null ? "" : " MARKS"),
              "Screen.vert",
              "Project.frag")
          .texture("places", planes.id(pack.places()))
          .texture("shapes", planes.id(pack.shapes()))
          .texture("harmonics", planes.id(pack.harmonics()))
          .texture("marks", planes.id(node.marks()))
          .set("toView", node.toView())
          .set("projection", optics.projection())
          .floats("eye", eye.x, eye.y, eye.z, eye.w)
          .floats("resolution", optics.width(), optics.height())
          .floats("coarseness", optics.coarseness())
          .floats("slopeLimit", optics.slopeLimit().x(), optics.slopeLimit().y())
          .floats("near", optics.near())
          .set("firstRow", first)
          .set("rings", node.rings() ? 1 : 0)
          .fill();
      first += pack.pages();
    }
  }

  /** What grows with the number of splats. */
  long bytes() {
    return planes.bytes()
        + 32L * Plane.ROW * rows
        + (deviceOrder == null ? 0 : deviceOrder.bytes());
  }

  private void free() {
    programs.values().forEach(Program::free);
    programs.clear();
    projected.free();
    Optional.ofNullable(deviceOrder).ifPresent(Order::free);
    deviceOrder = null;
    GL41.glDeleteVertexArrays(quads);
    GL41.glDeleteBuffers(corners);
    quads = 0;
    corners = 0;
    rows = 0;
  }
}
