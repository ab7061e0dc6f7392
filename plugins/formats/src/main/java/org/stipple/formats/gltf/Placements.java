package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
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

  private static final int MAX_ROWS = 2_000_000_000;

  static final String INSTANCING = "EXT_mesh_gpu_instancing";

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
      if (node.has("mesh") && node.path("extensions").has(INSTANCING)) {
        for (Matrix4dc instance : instances(gltf, node, visited)) {
          place(
              gltf.entry("meshes", node.path("mesh")),
              matrix.mul(instance, new Matrix4d()),
              placements);
          visited++;
        }
      } else if (node.has("mesh")) {
        place(gltf.entry("meshes", node.path("mesh")), matrix, placements);
      }
      for (JsonNode child : node.path("children").valueStream().toList().reversed()) {
        open.push(new Visit(child, matrix, visit.depth() + 1));
      }
      checkPlaced(visited + open.size());
    }
    checkSize(gltf, placements);
    return placements;
  }

  /** The placements of each primitive, in the order of their first. */
  public static List<List<Placement>> byPrimitive(List<Placement> placements) {
    IdentityHashMap<JsonNode, List<Placement>> known = new IdentityHashMap<>();
    List<List<Placement>> groups = new ArrayList<>();
    for (Placement placement : placements) {
      List<Placement> group = known.computeIfAbsent(placement.primitive(), _ -> new ArrayList<>());
      if (group.isEmpty()) {
        groups.add(group);
      }
      group.add(placement);
    }
    return groups;
  }

  private static void checkPlaced(int count) throws IOException {
    if (count > MAX_PLACED) {
      throw new IOException("it places more than the limit of 2,000,000 nodes or primitives");
    }
  }

  /** Where a node's copies of its mesh stand within it. */
  private static List<Matrix4dc> instances(Gltf gltf, JsonNode node, int visited)
      throws IOException {
    JsonNode attributes = node.path("extensions").path(INSTANCING).path("attributes");
    List<Matrix4d> matrices = new ArrayList<>(List.of(new Matrix4d()));
    for (String name : List.of("TRANSLATION", "ROTATION", "SCALE")) {
      if (attributes.has(name)) {
        JsonNode json = gltf.entry("accessors", attributes.path(name));
        Accessor rows = Accessor.of(gltf, json, json.path("normalized").asBoolean(false));
        if (rows.width() != (name.equals("ROTATION") ? 4 : 3)) {
          throw Gltf.damaged("its instances' " + name + " has " + rows.width() + " components");
        }
        checkPlaced(visited + rows.count());
        for (int row = 0; row < rows.count(); row++) {
          if (row == matrices.size()) {
            matrices.add(new Matrix4d());
          }
          Vector3d v = new Vector3d(rows.get(row, 0), rows.get(row, 1), rows.get(row, 2));
          switch (name) {
            case "TRANSLATION" -> matrices.get(row).translate(v);
            case "ROTATION" -> matrices.get(row).rotate(unit(v.x, v.y, v.z, rows.get(row, 3)));
            default -> matrices.get(row).scale(v);
          }
        }
      }
    }
    return List.copyOf(matrices);
  }

  private static Quaterniond unit(double... xyzw) {
    Quaterniond rotation = new Quaterniond(xyzw[0], xyzw[1], xyzw[2], xyzw[3]).normalize();
    return rotation.isFinite() ? rotation : new Quaterniond();
  }

  static int checked(long rows) throws IOException {
    if (rows > MAX_ROWS) {
      throw new IOException(
          "it has more than the limit of 2,000,000,000 vertices or corners, counting each instance");
    }
    return (int) rows;
  }

  /** Goes by what is announced, before any of it is read. */
  private static void checkSize(Gltf gltf, List<Placement> placements) throws IOException {
    long corners = 0;
    for (Placement placement : placements) {
      corners = checked(corners + corners(gltf, placement.primitive()));
    }
    gltf.checkGrowth(corners, "vertices or corners");
  }

  /** How many corners or points a primitive announces. */
  static int corners(Gltf gltf, JsonNode primitive) throws IOException {
    JsonNode index =
        primitive.has("indices")
            ? primitive.path("indices")
            : primitive.path("attributes").path("POSITION");
    return Accessor.count(gltf.entry("accessors", index));
  }

  /** By the specification, a primitive with no positions is passed over. */
  private static void place(JsonNode mesh, Matrix4dc matrix, List<Placement> placements)
      throws IOException {
    checkPlaced(placements.size() + mesh.path("primitives").size());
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
    return new Matrix4d()
        .translationRotateScale(
            new Vector3d(Gltf.numbers(node, "translation", 0, 0, 0)),
            unit(Gltf.numbers(node, "rotation", 0, 0, 0, 1)),
            new Vector3d(Gltf.numbers(node, "scale", 1, 1, 1)));
  }
}
