package org.stipple.formats.ply;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.BinaryInput;
import org.stipple.scene.ScalarType;

/** What a PLY file says that it holds. */
public record PlyHeader(Encoding encoding, List<Element> elements, List<String> comments) {
  private static final int MAX_LINE = 1 << 16;
  private static final int MAX_BYTES = 1 << 22;

  /** The classic and the modern name of each type. */
  private static final Map<ScalarType, List<String>> TYPE_NAMES =
      Map.of(
          ScalarType.INT8,
          List.of("char", "int8"),
          ScalarType.UINT8,
          List.of("uchar", "uint8"),
          ScalarType.INT16,
          List.of("short", "int16"),
          ScalarType.UINT16,
          List.of("ushort", "uint16"),
          ScalarType.INT32,
          List.of("int", "int32"),
          ScalarType.UINT32,
          List.of("uint", "uint32"),
          ScalarType.FLOAT32,
          List.of("float", "float32"),
          ScalarType.FLOAT64,
          List.of("double", "float64"));

  public enum Encoding {
    ASCII,
    BINARY_LITTLE_ENDIAN,
    BINARY_BIG_ENDIAN
  }

  /** A list has the type of its length too. */
  public record Property(String name, ScalarType type, @Nullable ScalarType lengthType) {
    public int leastBytes() {
      return Objects.requireNonNullElse(lengthType, type).bytes();
    }
  }

  public record Element(String name, long count, List<Property> properties) {
    public boolean hasLists() {
      return properties.stream().anyMatch(property -> property.lengthType() != null);
    }

    List<Property> scalars() {
      return properties.stream().filter(property -> property.lengthType() == null).toList();
    }

    public int leastBytes() {
      return properties.stream().mapToInt(Property::leastBytes).sum();
    }
  }

  public static String nameOf(ScalarType type) {
    return Objects.requireNonNull(TYPE_NAMES.get(type)).getFirst();
  }

  /** Leaves the input at the start of the body. */
  public static PlyHeader read(BinaryInput in) throws IOException {
    if (!line(in).endsWith("ply")) {
      throw new IOException("not a PLY file");
    }
    Encoding encoding = null;
    List<Element> elements = new ArrayList<>();
    List<String> comments = new ArrayList<>();
    for (String line = line(in); !line.equals("end_header"); line = line(in)) {
      if (in.position() > MAX_BYTES) {
        throw new IOException("the PLY header runs past the limit of 4 MB");
      }
      String[] words = line.split("\\s+", -1);
      try {
        switch (words[0]) {
          case "format" -> encoding = Encoding.valueOf(words[1].toUpperCase(Locale.ROOT));
          case "element" ->
              elements.add(new Element(words[1], Long.parseLong(words[2]), new ArrayList<>()));
          case "property" -> elements.get(elements.size() - 1).properties().add(property(words));
          case "comment" -> comments.add(line.substring(words[0].length()).strip());
          default -> {} // obj_info, and remarks that some programs leave unmarked.
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new IOException("the PLY header has a line that makes no sense: " + line, e);
      }
    }
    if (encoding == null) {
      throw new IOException("the PLY header has no format line");
    }
    return new PlyHeader(encoding, elements, comments);
  }

  private static String line(BinaryInput in) throws IOException {
    return new String(in.readUntil('\n', MAX_LINE), StandardCharsets.UTF_8).strip();
  }

  private static Property property(String[] words) {
    return words[1].equals("list")
        ? new Property(words[4], type(words[3]), type(words[2]))
        : new Property(words[2], type(words[1]), null);
  }

  private static ScalarType type(String name) {
    return TYPE_NAMES.entrySet().stream()
        .filter(entry -> entry.getValue().contains(name))
        .findFirst()
        .orElseThrow(IllegalArgumentException::new)
        .getKey();
  }
}
