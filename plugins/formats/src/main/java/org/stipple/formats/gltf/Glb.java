package org.stipple.formats.gltf;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.stipple.formats.Json;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/**
 * A GLB being put together. Accessors are only described until it is written, and their values then
 * go straight to the stream, so several threads may ask for them.
 */
public final class Glb {
  private static final int VERTICES = 34962;
  private static final int INDICES = 34963;
  private static final int BLOCK_ROWS = 1 << 16;
  private static final long MAX_BYTES = 0xffffffffL;

  private interface Content {
    void writeTo(OutputStream out, Progress progress) throws IOException;
  }

  private record View(long offset, long length, Content content) {}

  private final Map<String, List<Object>> lists = new LinkedHashMap<>();
  private final List<View> views = new ArrayList<>();
  private long size;

  /** Says that it uses an extension. */
  public void uses(String extension) {
    if (!lists.getOrDefault("extensionsUsed", List.of()).contains(extension)) {
      add("extensionsUsed", extension);
    }
  }

  /** Adds a mesh to the scene, with its coordinates counted from an origin. */
  public void place(List<Map<String, Object>> primitives, Vector3dc origin) {
    Map<String, Object> node = object("mesh", add("meshes", object("primitives", primitives)));
    if (origin.length() > 0) {
      node.put("translation", List.of(origin.x(), origin.y(), origin.z()));
    }
    add("nodes", node);
  }

  /** Gives the accessor's index. Values in 0..1 fill the range of an unsigned type. */
  public int attribute(Accessor rows, ScalarType type) {
    return add("accessors", accessor(rows, type, VERTICES));
  }

  /** The same for positions, which must state their box. */
  public int positions(Accessor rows) throws IOException {
    List<DoubleSummaryStatistics> axes =
        IntStream.range(0, 3)
            .parallel()
            .mapToObj(
                axis ->
                    IntStream.range(0, rows.count())
                        .mapToDouble(row -> (float) rows.get(row, axis))
                        .summaryStatistics())
            .toList();
    if (!axes.stream().allMatch(axis -> Double.isFinite(axis.getMax() - axis.getMin()))) {
      throw new IOException("not written, because some positions are not finite");
    }
    Map<String, Object> json = accessor(rows, ScalarType.FLOAT32, VERTICES);
    json.put("min", axes.stream().map(DoubleSummaryStatistics::getMin).toList());
    json.put("max", axes.stream().map(DoubleSummaryStatistics::getMax).toList());
    return add("accessors", json);
  }

  /** A type's greatest value is no index: it would restart a strip. */
  int indices(Accessor rows, int vertices) {
    ScalarType type = vertices <= 0xffff ? ScalarType.UINT16 : ScalarType.UINT32;
    return add("accessors", accessor(rows, type, INDICES));
  }

  /** Takes a PNG or a JPEG. */
  int image(byte[] file) {
    int view = view(file.length, object(), (out, _) -> out.write(file));
    return add(
        "images",
        object("bufferView", view, "mimeType", file[1] == 'P' ? "image/png" : "image/jpeg"));
  }

  /** Adds an entry to one of the root's lists, and gives its index. */
  int add(String list, Object entry) {
    List<Object> entries = lists.computeIfAbsent(list, _ -> new ArrayList<>());
    entries.add(entry);
    return entries.size() - 1;
  }

  /** A JSON object of names and values by turns. It keeps their order, so files are repeatable. */
  public static Map<String, Object> object(Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int k = 0; k < members.length; k += 2) {
      object.put((String) members[k], members[k + 1]);
    }
    return object;
  }

  public void write(OutputStream out, Progress progress) throws IOException {
    int nodes = lists.getOrDefault("nodes", List.of()).size();
    if (nodes == 0) {
      throw new IOException("not written, because there is nothing to put in it");
    }
    Map<String, Object> root = object("asset", object("version", "2.0", "generator", "Stipple"));
    root.putAll(lists);
    root.put("scene", 0);
    root.put("scenes", List.of(object("nodes", IntStream.range(0, nodes).toArray())));
    root.put("buffers", List.of(object("byteLength", size)));
    String text = Json.of(root);
    byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.US_ASCII);
    long total = 28 + json.length + size;
    if (total > MAX_BYTES) {
      throw new IOException("not written, because a GLB cannot be larger than 4 GiB");
    }
    out.write(Gltf.MAGIC.getBytes(StandardCharsets.US_ASCII));
    out.write(words(2, (int) total, json.length, Gltf.JSON_CHUNK));
    out.write(json);
    out.write(words((int) size, Gltf.BIN_CHUNK));
    for (View view : views) {
      double start = (double) view.offset() / size;
      view.content().writeTo(out, progress.part(start, start + (double) view.length() / size));
      out.write(new byte[(int) (-view.length() & 3)]);
    }
  }

  /** A vertex's values must start at a multiple of four bytes. */
  private Map<String, Object> accessor(Accessor rows, ScalarType type, int target) {
    int packed = rows.width() * type.bytes();
    int stride = target == VERTICES ? (packed + 3) & ~3 : packed;
    boolean normalized = target == VERTICES && type.isInteger();
    double full = normalized ? (1 << (8 * type.bytes())) - 1 : 1;
    int view =
        view(
            (long) rows.count() * stride,
            stride == packed
                ? object("target", target)
                : object("target", target, "byteStride", stride),
            (out, progress) -> encode(rows, type, stride, full, out, progress));
    Map<String, Object> json = object("bufferView", view, "count", rows.count());
    json.put("componentType", Accessor.codeOf(type));
    json.put("type", rows.width() == 1 ? "SCALAR" : "VEC" + rows.width());
    if (normalized) {
      json.put("normalized", true);
    }
    return json;
  }

  private int view(long length, Map<String, Object> json, Content content) {
    json.putAll(object("buffer", 0, "byteOffset", size, "byteLength", length));
    views.add(new View(size, length, content));
    size += (length + 3) & ~3;
    return add("bufferViews", json);
  }

  private static void encode(
      Accessor rows, ScalarType type, int stride, double full, OutputStream out, Progress progress)
      throws IOException {
    byte[] block = new byte[Math.min(BLOCK_ROWS, rows.count()) * stride];
    for (int done = 0, count; done < rows.count(); done += count) {
      progress.advance("Writing", (double) done / rows.count());
      int first = done;
      count = Math.min(BLOCK_ROWS, rows.count() - first);
      Parallel.forBlocks(
          count,
          "Writing",
          progress.silent(),
          (from, to) -> {
            for (int row = from; row < to; row++) {
              for (int k = 0; k < rows.width(); k++) {
                type.set(block, row * stride + k * type.bytes(), full * rows.get(first + row, k));
              }
            }
          });
      out.write(block, 0, count * stride);
    }
  }

  private static byte[] words(int... words) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return bytes.array();
  }
}
