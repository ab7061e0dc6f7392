package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.mesh.Surface;
import tools.jackson.databind.JsonNode;

/** A primitive's points or triangles, in its own coordinates. */
final class Primitive {
  static final int POINTS = 0;
  static final int TRIANGLES = 4;
  private static final int STRIP = 5;
  static final int FAN = 6;

  final Accessor positions;
  final @Nullable Accessor normals;
  final @Nullable Accessor colours;
  final @Nullable Accessor uvs;

  /** The accessors' rows that it uses. Many primitives may share one long accessor. */
  final int[] rows;

  /** Three places in {@link #rows} for each triangle. */
  final int[] triangles;

  private final Gltf gltf;
  private final JsonNode attributes;
  private final @Nullable DracoData draco;

  Primitive(Gltf gltf, JsonNode json, int uvSet) throws IOException {
    this.gltf = gltf;
    attributes = json.path("attributes");
    JsonNode compressed = json.path("extensions").path(DracoData.EXTENSION);
    draco = compressed.isObject() ? new DracoData(gltf, compressed) : null;
    positions = attribute("POSITION", 3);
    normals = optional("NORMAL", 3);
    colours = optional("COLOR_0", 3);
    uvs = optional("TEXCOORD_" + uvSet, 2);
    Optional<int[]> decoded = draco == null ? Optional.empty() : draco.indices();
    int[] indices =
        decoded.isPresent()
            ? decoded.get()
            : json.has("indices")
                ? Accessor.of(gltf, gltf.entry("accessors", json.path("indices")), false).toInts()
                : IntStream.range(0, positions.count()).toArray();
    Surface.checkIndices(indices, positions.count());
    BitSet used = new BitSet();
    Arrays.stream(indices).forEach(used::set);
    rows = used.stream().toArray();
    if (rows.length < used.length()) {
      Arrays.setAll(indices, k -> Arrays.binarySearch(rows, indices[k]));
    }
    triangles = triangles(indices, decoded.isPresent() ? TRIANGLES : mode(json));
  }

  static int mode(JsonNode json) {
    return json.path("mode").asInt(TRIANGLES);
  }

  private static int[] triangles(int[] indices, int mode) {
    if (mode == POINTS) {
      return new int[0];
    }
    if (mode == TRIANGLES) {
      return indices.length % 3 == 0 ? indices : Arrays.copyOf(indices, indices.length / 3 * 3);
    }
    IntStream.Builder triangles = IntStream.builder();
    for (int k = 0; k + 2 < indices.length; k++) {
      // Every other triangle of a strip is turned over, and repeated vertices join two strips.
      int a = indices[mode == STRIP ? k : 0];
      int b = indices[mode == STRIP ? k + 1 + k % 2 : k + 1];
      int c = indices[mode == STRIP ? k + 2 - k % 2 : k + 2];
      if (a != b && b != c && c != a) {
        triangles.add(a).add(b).add(c);
      }
    }
    return triangles.build().toArray();
  }

  private @Nullable Accessor optional(String name, int leastWidth) throws IOException {
    if (!attributes.has(name)) {
      return null;
    }
    Accessor accessor = attribute(name, leastWidth);
    if (accessor.count() < positions.count()) {
      throw Gltf.damaged("a primitive has fewer of " + name + " than of POSITION");
    }
    return accessor;
  }

  private Accessor attribute(String name, int leastWidth) throws IOException {
    JsonNode json = gltf.entry("accessors", attributes.path(name));
    // Whole-number colours are always fractions, also where a writer forgot to say so.
    boolean normalized = json.path("normalized").asBoolean(false) || name.equals("COLOR_0");
    Accessor accessor =
        draco != null && draco.has(name)
            ? draco.attribute(name, normalized)
            : Accessor.of(gltf, json, normalized);
    if (accessor.width() < leastWidth) {
      throw Gltf.damaged("a primitive's " + name + " has only " + accessor.width() + " components");
    }
    return accessor;
  }

  /**
   * The format says that they are, but trimesh, which MASt3R and its kin write with, stores sRGB
   * values.
   */
  boolean hasLinearColours() {
    return !gltf.root.path("asset").path("generator").asString("").contains("trimesh");
  }
}
