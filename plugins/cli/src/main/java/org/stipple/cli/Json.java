package org.stipple.cli;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.stipple.formats.OutputFile;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Writes records, maps and lists as JSON. It is ASCII, so no terminal's encoding can spoil it. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private Json() {}

  static String of(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  public static void write(Object value, Path target) {
    OutputFile.write(
        target,
        out ->
            out.write(
                (MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n")
                    .getBytes(StandardCharsets.UTF_8)));
  }
}
