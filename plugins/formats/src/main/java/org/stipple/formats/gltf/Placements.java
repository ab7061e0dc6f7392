package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;

/** Walks the default scene, and finds where each primitive stands. */
public final class Placements {
  /** A primitive, and the map from its coordinates to the file's. */
  public record Placement(JsonNode primitive, Matrix4dc matrix) {}

  private record Visit(JsonNode index, Matrix4dc parent, int depth) {}

  /** A node that is used many times counts each time. */
  private static final int MAX_PLACED = 2_000_000;

  private static final int MAX_ROWS = 300_000_000;

  private Placements() {}

  public static List<Placement> of(Gltf gltf) throws IOException {
    List<Placement> placements = new ArrayList<>();
    Deque<Visit> open = new ArrayDeque<>();
    roots(gltf).reversed().forEach(root -> open.push(new Visit(root, new Matrix4d(), 1)));
    if (gltf.root.path("nodes").isEmpty()) {
      for (JsonNode mesh : gltf.root.path("meshes")) {
        place(mesh, new Matrix4d(), placements);
      }
    }
    for (int visited = 1; !open.isEmpty(); visited++) {
      Visit visit = open.pop();
      JsonNode node = gltf.entry("nodes", visit.index());
      if (visit.depth() > gltf.root.path("nodes").size()) {
        throw Gltf.damaged("its nodes form a cycle");
      }
      Matrix4d matrix = visit.parent().mul(local(node), new Matrix4d());
      if (node.has("mesh")) {
        place(gltf.entry("meshes", node.path("mesh")), matrix, placements);
      }
      for (JsonNode child : node.path("children").valueStream().toList().reversed()) {
        open.push(new Visit(child, matrix, visit.depth() + 1));
      }
      if (Math.max(visited + open.size(), placements.size()) > MAX_PLACED) {
        throw new IOException("it places more than the limit of 2,000,000 nodes or primitives");
      }
    }
    checkSize(gltf, placements);
    return placements;
  }

  static int checked(long rows) throws IOException {
    if (rows > MAX_ROWS) {
      throw new IOException(
          "it has more than the limit of 300,000,000 vertices or corners, counting each instance");
    }
    return (int) rows;
  }

  /** Goes by what is announced, before any of it is read. */
  private static void checkSize(Gltf gltf, List<Placement> placements) throws IOException {
    long corners = 0;
    for (Placement placement : placements) {
      JsonNode primitive = placement.primitive();
      JsonNode index =
          primitive.has("indices")
              ? primitive.path("indices")
              : primitive.path("attributes").path("POSITION");
      corners = checked(corners + Accessor.count(gltf.entry("accessors", index)));
    }
  }

  /** By the specification, a primitive with no positions is passed over. */
  private static void place(JsonNode mesh, Matrix4dc matrix, List<Placement> placements) {
    for (JsonNode primitive : mesh.path("primitives")) {
      if (primitive.path("attributes").has("POSITION")) {
        placements.add(new Placement(primitive, matrix));
      }
    }
  }

  /** With no scene, the nodes that have no parent. */
  private static List<JsonNode> roots(Gltf gltf) throws IOException {
    if (!gltf.root.path("scenes").isEmpty()) {
      JsonNode scene = gltf.entry("scenes", IntNode.valueOf(gltf.root.path("scene").asInt(0)));
      return scene.path("nodes").valueStream().toList();
    }
    JsonNode nodes = gltf.root.path("nodes");
    Set<Integer> children =
        nodes
            .valueStream()
            .flatMap(node -> node.path("children").valueStream())
            .map(child -> child.asInt(-1))
            .collect(Collectors.toSet());
    return IntStream.range(0, nodes.size())
        .filter(node -> !children.contains(node))
        .<JsonNode>mapToObj(IntNode::valueOf)
        .toList();
  }

  private static Matrix4d local(JsonNode node) throws IOException {
    if (node.has("matrix")) {
      return new Matrix4d().set(Gltf.numbers(node, "matrix", new Matrix4d().get(new double[16])));
    }
    double[] turn = Gltf.numbers(node, "rotation", 0, 0, 0, 1);
    Quaterniond rotation = new Quaterniond(turn[0], turn[1], turn[2], turn[3]).normalize();
    return new Matrix4d()
        .translationRotateScale(
            new Vector3d(Gltf.numbers(node, "translation", 0, 0, 0)),
            rotation.isFinite() ? rotation : new Quaterniond(),
            new Vector3d(Gltf.numbers(node, "scale", 1, 1, 1)));
  }
}
