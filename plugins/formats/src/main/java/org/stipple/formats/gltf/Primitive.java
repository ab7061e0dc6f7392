package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Polygons;
import tools.jackson.databind.JsonNode;

/**
 * A primitive's points or triangles, in its own coordinates. Many primitives may share one long
 * accessor, so it has only the vertices that its indices use.
 */
public final class Primitive {
  public static final int POINTS = 0;
  static final int TRIANGLES = 4;
  private static final int STRIP = 5;
  static final int FAN = 6;

  public final Accessor positions;

  private final Gltf gltf;
  private final JsonNode attributes;
  private final @Nullable DracoData draco;
  private final Accessor indices;
  private final int mode;
  private final Map<String, Accessor> opened = new HashMap<>();

  /** How many rows its accessors must have. */
  private final int stored;

  /** The first row that it uses; and all of them, counted from that, if there are gaps. */
  private final int first;

  private final int[] sparse;
  private final int count;

  public Primitive(Gltf gltf, JsonNode json) throws IOException {
    this.gltf = gltf;
    attributes = json.path("attributes");
    draco = json.path("extensions").has(DracoData.EXTENSION) ? new DracoData(gltf, json) : null;
    Accessor all = whole("POSITION", 3);
    stored = all.count();
    Optional<Accessor> listed = draco == null ? Optional.empty() : draco.indices();
    mode = listed.isPresent() ? TRIANGLES : mode(json);
    if (listed.isEmpty() && json.has("indices")) {
      listed = Optional.of(Accessor.of(gltf, gltf.entry("accessors", json.path("indices")), false));
    }
    indices = listed.orElse(new Accessor(stored, 1, (row, _) -> row));
    if (listed.isEmpty()) {
      first = 0;
      count = stored;
      sparse = new int[0];
    } else {
      int least = stored;
      for (int k = 0; k < indices.count(); k++) {
        least = Math.min(least, Polygons.checked(indices.get(k, 0), stored));
      }
      first = least;
      BitSet used = new BitSet();
      for (int k = 0; k < indices.count(); k++) {
        used.set((int) indices.get(k, 0) - first);
      }
      count = used.cardinality();
      sparse = count < used.length() ? used.stream().toArray() : new int[0];
    }
    positions = used(all);
  }

  static int mode(JsonNode json) {
    return json.path("mode").asInt(TRIANGLES);
  }

  /** An attribute with a row for each of the positions, if it has one of that name. */
  public @Nullable Accessor attribute(String name, int leastWidth) throws IOException {
    if (!attributes.has(name)) {
      return null;
    }
    if (!opened.containsKey(name)) {
      Accessor accessor = whole(name, leastWidth);
      if (accessor.count() < stored) {
        throw Gltf.damaged("a primitive has fewer of " + name + " than of POSITION");
      }
      opened.put(name, used(accessor));
    }
    return opened.get(name);
  }

  /** Adds three of its vertices, counted from an offset, for each triangle. */
  void triangles(int offset, boolean turnedOver, Numbers corners) throws IOException {
    for (int k = 0; mode != POINTS && k + 2 < indices.count(); k += mode == TRIANGLES ? 3 : 1) {
      int a = vertex(mode == FAN ? 0 : k);
      int b = vertex(k + 1);
      int c = vertex(k + 2);
      // Every other triangle of a strip is turned over, and repeated vertices join two strips.
      boolean swap = turnedOver != (mode == STRIP && k % 2 == 1);
      if (mode == TRIANGLES || (a != b && b != c && c != a)) {
        corners.add(offset + a).add(offset + (swap ? c : b)).add(offset + (swap ? b : c));
      }
    }
  }

  private int vertex(int corner) {
    int row = (int) indices.get(corner, 0) - first;
    return sparse.length == 0 ? row : Arrays.binarySearch(sparse, row);
  }

  private Accessor used(Accessor all) {
    return new Accessor(
        count,
        all.width(),
        first == 0 && sparse.length == 0
            ? all.values()
            : (row, k) -> all.get(first + (sparse.length == 0 ? row : sparse[row]), k));
  }

  private Accessor whole(String name, int leastWidth) throws IOException {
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
}
