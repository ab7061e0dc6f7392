package org.stipple.formats.gltf;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import org.stipple.scene.ScalarType;
import tools.jackson.databind.JsonNode;

/** Rows of numbers in a buffer, read where they lie. */
public record Accessor(int count, int width, Values values) {
  /** One number of one row. */
  public interface Values {
    double get(int row, int component);
  }

  static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** A mapped file's pages count as the program's memory, so they are let go of as rows pass. */
  private static final int RESIDENT_ROWS = 1 << 18;

  private static final int SMALL_BYTES = 1 << 16;

  private static final Map<String, Integer> WIDTHS =
      Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4);

  /** By OpenGL's numbers. */
  private static final Map<Integer, ScalarType> TYPES =
      Map.of(
          5120, ScalarType.INT8,
          5121, ScalarType.UINT8,
          5122, ScalarType.INT16,
          5123, ScalarType.UINT16,
          5124, ScalarType.INT32,
          5125, ScalarType.UINT32,
          5126, ScalarType.FLOAT32);

  public double get(int row, int component) {
    return values.get(row, component);
  }

  /** The first number of each row. */
  public int[] toInts() {
    int[] ints = new int[count];
    Arrays.setAll(ints, row -> (int) get(row, 0));
    return ints;
  }

  public static Accessor of(Gltf gltf, JsonNode json, boolean normalized) throws IOException {
    int count = count(json);
    Integer width = WIDTHS.get(json.path("type").asString(""));
    if (width == null) {
      throw Gltf.damaged("an accessor has the type " + json.path("type"));
    }
    ScalarType type = type(json);
    if (!json.has("bufferView")) {
      gltf.checkGrowth(count, "rows with no data");
    }
    Values dense =
        json.has("bufferView") ? stored(gltf, json, type, count, width, normalized) : (_, _) -> 0;
    JsonNode sparse = json.path("sparse");
    if (!sparse.isObject()) {
      return new Accessor(count, width, dense);
    }
    int changed = count(sparse);
    JsonNode indices = sparse.path("indices");
    int[] rows =
        new Accessor(changed, 1, stored(gltf, indices, type(indices), changed, 1, false)).toInts();
    for (int k = 0; k < changed; k++) {
      if (rows[k] >= count || rows[k] <= (k == 0 ? -1 : rows[k - 1])) {
        throw Gltf.damaged("a sparse accessor's index is out of range or out of order");
      }
    }
    Values others = stored(gltf, sparse.path("values"), type, changed, width, normalized);
    return new Accessor(
        count,
        width,
        (row, component) -> {
          int found = Arrays.binarySearch(rows, row);
          return found < 0 ? dense.get(row, component) : others.get(found, component);
        });
  }

  static int count(JsonNode json) throws IOException {
    long count = json.path("count").asLong(-1);
    if (count < 0) {
      throw Gltf.damaged("an accessor has the count " + json.path("count"));
    }
    return Placements.checked(count);
  }

  /** Normalised whole numbers become 0..1, or -1..1 if they have a sign. */
  static Values values(MemorySegment data, ScalarType type, long stride, boolean normalized) {
    double full =
        switch (type) {
          case INT8 -> Byte.MAX_VALUE;
          case UINT8 -> 0xff;
          case INT16 -> Short.MAX_VALUE;
          case UINT16 -> 0xffff;
          default -> 0;
        };
    return (row, component) -> {
      long at = row * stride + (long) component * type.bytes();
      double value =
          switch (type) {
            case INT8 -> data.get(ValueLayout.JAVA_BYTE, at);
            case UINT8 -> Byte.toUnsignedInt(data.get(ValueLayout.JAVA_BYTE, at));
            case INT16 -> data.get(SHORT, at);
            case UINT16 -> Short.toUnsignedInt(data.get(SHORT, at));
            case INT32 -> data.get(INT, at);
            case UINT32 -> (double) Integer.toUnsignedLong(data.get(INT, at));
            default -> Float.intBitsToFloat(data.get(INT, at));
          };
      return normalized && full > 0 ? Math.max(-1, value / full) : value;
    };
  }

  private static Values stored(
      Gltf gltf, JsonNode json, ScalarType type, int count, int width, boolean normalized)
      throws IOException {
    int packed = width * type.bytes();
    int stated = gltf.entry("bufferViews", json.path("bufferView")).path("byteStride").asInt(0);
    long stride = stated == 0 ? packed : stated;
    if (stride < packed) {
      throw Gltf.damaged("a buffer view has the stride " + stride + " for rows of " + packed);
    }
    MemorySegment data =
        Gltf.slice(
            gltf.view(json.path("bufferView")),
            json.path("byteOffset").asLong(0),
            count == 0 ? 0 : (count - 1) * stride + packed);
    Values values = values(data, type, stride, normalized);
    if (!data.isMapped() || data.byteSize() < SMALL_BYTES) {
      return values;
    }
    return (row, component) -> {
      if ((count - 1 - row) % RESIDENT_ROWS == 0 && component == 0) {
        data.unload();
      }
      return values.get(row, component);
    };
  }

  static int codeOf(ScalarType type) {
    return TYPES.entrySet().stream()
        .filter(code -> code.getValue() == type)
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  private static ScalarType type(JsonNode json) throws IOException {
    ScalarType type = TYPES.get(json.path("componentType").asInt(0));
    if (type == null) {
      throw Gltf.damaged("an accessor has the component type " + json.path("componentType"));
    }
    return type;
  }
}
