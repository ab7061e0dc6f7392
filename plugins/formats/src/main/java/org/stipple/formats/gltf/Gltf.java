package org.stipple.formats.gltf;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A glTF's JSON, and its buffers, which are opened when they are first needed. */
public final class Gltf {
  public static final String MAGIC = "glTF";
  static final int JSON_CHUNK = 0x4e4f534a;
  static final int BIN_CHUNK = 0x004e4942;

  public final Path file;
  public final JsonNode root;
  private final Buffers buffers;
  private @Nullable MemorySegment binaryChunk;

  /** Its bytes last as long as the arena. */
  public Gltf(Path file, Arena arena) throws IOException {
    this.file = file;
    buffers = new Buffers(this, arena);
    MemorySegment whole = buffers.map(file);
    MemorySegment json = Formats.head(file).startsWith(MAGIC) ? unpack(whole) : whole;
    try {
      root = Json.tree(bytes(json));
    } catch (JacksonException e) {
      throw new IOException("its JSON is cut off or damaged: " + e.getOriginalMessage(), e);
    }
    String version = root.path("asset").path("version").asString("2.0");
    if (!version.startsWith("2")) {
      throw notVersion2(version);
    }
  }

  /** The entry of one of the root's lists that an index refers to. */
  public JsonNode entry(String list, JsonNode index) throws IOException {
    JsonNode entry = root.path(list).path(index.asInt(-1));
    if (!entry.isObject()) {
      throw damaged("the index " + index + " into its " + list + " is missing or out of range");
    }
    return entry;
  }

  /** The bytes of a buffer view. */
  public MemorySegment view(JsonNode index) throws IOException {
    return buffers.view(entry("bufferViews", index));
  }

  /** Refuses a small file that, by instances or by compression, asks for a great many rows. */
  void checkGrowth(long rows, String unit) throws IOException {
    buffers.checkGrowth(rows, unit);
  }

  /** The size of the file and of those that have been opened for it. */
  public long storedBytes() {
    return buffers.storedBytes();
  }

  /** Whether a file's JSON, which may be of any length, has one of some short ASCII words. */
  public static boolean mentions(Path file, List<String> words) throws IOException {
    int longest = words.stream().mapToInt(String::length).max().orElse(0);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(20);
      String text = new String(start, StandardCharsets.ISO_8859_1);
      long left =
          text.startsWith(MAGIC) && start.length == 20
              ? word(MemorySegment.ofArray(start), 12)
              : Long.MAX_VALUE;
      while (words.stream().noneMatch(text::contains)) {
        byte[] more = in.readNBytes((int) Math.min(left, 1 << 16));
        if (more.length == 0) {
          return false;
        }
        left -= more.length;
        text =
            text.substring(Math.max(0, text.length() - longest))
                + new String(more, StandardCharsets.ISO_8859_1);
      }
      return true;
    }
  }

  static MemorySegment slice(MemorySegment whole, long offset, long length) throws IOException {
    if (offset < 0 || length < 0 || length > whole.byteSize() - offset) {
      throw new IOException(
          "the file is cut off or damaged: it announces %d bytes from %d on, in data of %d"
              .formatted(length, offset, whole.byteSize()));
    }
    return whole.asSlice(offset, length);
  }

  public static byte[] bytes(MemorySegment segment) throws IOException {
    checkedLength(segment.byteSize());
    return segment.toArray(ValueLayout.JAVA_BYTE);
  }

  static int checkedLength(long bytes) throws IOException {
    if (bytes > Integer.MAX_VALUE - 16) {
      throw new IOException("its JSON, a picture or a compressed mesh is over the limit of 2 GiB");
    }
    return (int) bytes;
  }

  /** A list of as many finite numbers as stand in for it where it is absent. */
  static double[] numbers(JsonNode owner, String name, double... absent) throws IOException {
    JsonNode list = owner.path(name);
    if (list.isMissingNode() || list.isNull()) {
      return absent;
    }
    double[] values = list.valueStream().mapToDouble(n -> n.asDouble(Double.NaN)).toArray();
    if (values.length != absent.length || !Arrays.stream(values).allMatch(Double::isFinite)) {
      throw damaged("a " + name + " is not " + absent.length + " numbers");
    }
    return values;
  }

  static boolean isData(String uri) {
    return uri.regionMatches(true, 0, "data:", 0, 5);
  }

  static byte[] data(String uri) throws IOException {
    try {
      return Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1));
    } catch (IllegalArgumentException e) {
      throw new IOException("a data URI is damaged: it is not base64", e);
    }
  }

  /** A plus is a plus in a path, and many programs leave a per cent sign as it is. */
  static String unescaped(String uri) {
    return URLDecoder.decode(
        uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  public static IOException damaged(String cause) {
    return new IOException("the file is damaged: " + cause);
  }

  MemorySegment binaryChunk() throws IOException {
    if (binaryChunk == null) {
      throw damaged("a buffer has no data");
    }
    return binaryChunk;
  }

  /** Gives a GLB's JSON. After 12 bytes of header, each chunk starts with its length and type. */
  private MemorySegment unpack(MemorySegment glb) throws IOException {
    if (glb.byteSize() < 20 || glb.byteSize() < word(glb, 8)) {
      throw new EOFException();
    }
    if (word(glb, 4) != 2) {
      throw notVersion2(Long.toString(word(glb, 4)));
    }
    MemorySegment json = slice(glb, 20, word(glb, 12));
    long next = 20 + json.byteSize();
    if (next + 8 <= glb.byteSize() && word(glb, next + 4) == BIN_CHUNK) {
      binaryChunk = slice(glb, next + 8, word(glb, next));
    }
    return json;
  }

  private static long word(MemorySegment data, long offset) {
    return Integer.toUnsignedLong(data.get(Accessor.INT, offset));
  }

  private static IOException notVersion2(String version) {
    return new IOException("it is glTF " + version + ", and Stipple reads only glTF 2");
  }
}
