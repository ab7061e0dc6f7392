package org.stipple.formats;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.stipple.scene.StippleException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads and writes records, maps and lists as JSON. What it writes is ASCII, so no terminal's
 * encoding can spoil it.
 */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              // A glTF may hold all its geometry in one string.
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .build();

  private Json() {}

  public static String of(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /** Throws {@link JacksonException} if it is not JSON. */
  public static JsonNode tree(byte[] text) {
    return MAPPER.readTree(text);
  }

  /** The same with what Python and people also write: NaN, Infinity, comments and a last comma. */
  public static JsonNode looseTree(byte[] text) {
    return MAPPER
        .reader()
        .withFeatures(
            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
            JsonReadFeature.ALLOW_JAVA_COMMENTS,
            JsonReadFeature.ALLOW_TRAILING_COMMA)
        .readTree(text);
  }

  public static void write(Object value, Path target) {
    OutputFile.write(
        target,
        out ->
            out.write(
                (MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n")
                    .getBytes(StandardCharsets.UTF_8)));
  }

  public static <R extends Record> R read(Path file, Class<R> type) {
    byte[] bytes = FileErrors.naming(file, () -> Files.readAllBytes(file));
    try {
      return Optional.ofNullable(MAPPER.readValue(bytes, type))
          .orElseThrow(() -> new StippleException(file, "the file is damaged: it holds nothing"));
    } catch (JacksonException e) {
      throw new StippleException(file, "the file is damaged: " + e.getOriginalMessage());
    }
  }
}
