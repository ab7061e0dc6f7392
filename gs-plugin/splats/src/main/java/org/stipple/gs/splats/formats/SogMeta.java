package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.stipple.formats.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A SOG's meta.json, which names the pictures of each attribute and says what their bytes mean. */
record SogMeta(JsonNode root) {
  static final int MAX_BYTES = 1 << 22;

  static SogMeta of(byte[] text) throws IOException {
    try {
      SogMeta meta = new SogMeta(Json.tree(text));
      if (meta.version() < 1 || meta.version() > 3) {
        throw new IOException("it is a SOG of a version that is not 1, 2 or 3");
      }
      return meta;
    } catch (JacksonException e) {
      throw new IOException("its meta.json is cut off or damaged: " + e.getOriginalMessage(), e);
    }
  }

  /** The first has no number, and has ranges where later ones have codebooks. */
  int version() {
    return root.has("version") ? root.path("version").asInt(0) : 1;
  }

  long count() throws IOException {
    JsonNode count = version() == 1 ? root.at("/means/shape/0") : root.path("count");
    return (long) number(count, "count of splats");
  }

  boolean isAntialiased() {
    return root.path("antialias").asBoolean(false)
        || root.path("model").asString("").equals("antialiased");
  }

  List<String> comments() {
    return strings(root.path("comments"));
  }

  /** The attribute's pictures, of which there must be so many. */
  static List<String> files(JsonNode attribute, int count) throws IOException {
    List<String> files = strings(attribute.path("files"));
    if (files.size() != count) {
      throw new IOException("its meta.json does not name the pictures that a SOG has");
    }
    return files;
  }

  /** A channel's limits. One pair may serve all channels. */
  Range range(String attribute, int channel) throws IOException {
    JsonNode low = root.path(attribute).path("mins");
    JsonNode high = root.path(attribute).path("maxs");
    return new Range(
        number(low.isArray() ? low.path(channel) : low, "mins of " + attribute),
        number(high.isArray() ? high.path(channel) : high, "maxs of " + attribute));
  }

  /** What each of a channel's 256 bytes means. */
  double[] values(String attribute, int channel) throws IOException {
    if (version() == 1) {
      Range range = range(attribute, channel);
      return IntStream.range(0, 256).mapToDouble(b -> range.at(b, 255)).toArray();
    }
    // JSON has null for an infinite entry, for which the nearest finite one stands.
    JsonNode codebook = root.path(attribute).path("codebook");
    double value =
        number(
            codebook.valueStream().filter(JsonNode::isNumber).findFirst().orElse(codebook),
            "codebook of " + attribute);
    double[] values = new double[256];
    for (int b = 0; b < values.length; b++) {
      value = codebook.path(b).isNumber() ? codebook.path(b).asDouble(Double.NaN) : value;
      values[b] = value;
    }
    return values;
  }

  static double number(JsonNode node, String what) throws IOException {
    if (!node.isNumber()) {
      throw new IOException("its meta.json has no " + what);
    }
    return node.asDouble(Double.NaN);
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().filter(JsonNode::isString).map(JsonNode::stringValue).toList();
  }
}
