package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.scene.Column;
import org.stipple.scene.Pose;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What the layouts that keep cameras in JSON share. */
final class JsonFiles {
  private JsonFiles() {}

  /** The file, if it is there and starts with one of these keys among its first. */
  static List<Path> holding(Path file, String... keys) throws IOException {
    String head = Files.isRegularFile(file) && Files.isReadable(file) ? Formats.head(file) : "";
    return Stream.of(keys).anyMatch(key -> head.contains('"' + key + '"'))
        ? List.of(file)
        : List.of();
  }

  static JsonNode read(Path file) {
    try {
      return Json.looseTree(FileErrors.naming(file, () -> Files.readAllBytes(file)));
    } catch (JacksonException e) {
      throw new StippleException(
          file, "the file is cut off or damaged: " + e.getOriginalMessage(), e);
    }
  }

  /** From a list of rows. */
  static Pose pose(JsonNode matrix, String name) throws IOException {
    return Shot.pose((row, column) -> matrix.path(row).path(column).asDouble(Double.NaN), name);
  }

  /** The numbers of nested lists, which must be so many. */
  static float[] floats(JsonNode owner, String key, long count) throws IOException {
    double[] values = flat(owner.path(key)).toArray();
    if (values.length != count) {
      throw new IOException(
          "its " + key + " has " + values.length + " numbers where " + count + " are due");
    }
    return Column.of(ScalarType.FLOAT32, values.length, i -> values[i]).toFloats();
  }

  private static DoubleStream flat(JsonNode node) {
    return node.isArray()
        ? node.valueStream().flatMapToDouble(JsonFiles::flat)
        : DoubleStream.of(node.asDouble(Double.NaN));
  }
}
