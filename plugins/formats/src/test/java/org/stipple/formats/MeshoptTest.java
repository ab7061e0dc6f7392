package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.gltf.Accessor;
import org.stipple.formats.gltf.Gltf;
import tools.jackson.databind.JsonNode;

/** The streams are the numbers that each test expects, as meshoptimizer encodes them. */
class MeshoptTest extends MeshTesting {
  private static final String VERSION_0 =
      "oAcAAgYKDhIWGh4iJiouMjY6/wAAAD5CRkoEgAAAAAAAAAcAf39/f39/f39/f39/f39//wAAAH9/f38HACQmJiYkJiYmJC"
          + "YmJiQmJv8AAAAmJCYmAQAAAAgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAcAAAA=";
  private static final String VERSION_1 =
      "oat6qgACBgoOEhYaHiImKi4yNjo+QkZKAEvdd81btc9V+03XvUvVf9VLvdcAkEgBAwEHBAABAAAAAAAAAAAAAAAAAAAAAA"
          + "AHAAAAASIA";
  private static final String TRIANGLES = "4fAQAP4OAf6x/xLGBAAAdodWZ3iphmWJaJgBaQAA";
  private static final String SEQUENCE = "0QAEBAACCAIEBBSxCQ4AAQUAAQMSBAQIAgYAAAAA";

  /** {@code coding} is the mode, the filter, the stride, and the accessor's two types. */
  private double[] decoded(String stream, int count, String coding) throws IOException {
    String[] words = coding.split(" ", -1);
    String text =
        """
        {'buffers':[{'uri':'data:;base64,%s'},{'byteLength':1}],
         'bufferViews':[{'buffer':1,'extensions':{'KHR_meshopt_compression':{'buffer':0,
           'byteLength':%d,'count':%d,'mode':'%s','filter':'%s','byteStride':%s}}}],
         'accessors':[{'bufferView':0,'count':%d,'type':'%s','componentType':%s}]}
        """
            .formatted(
                stream,
                Base64.getDecoder().decode(stream).length,
                count,
                words[0],
                words[1],
                words[2],
                count,
                words[3],
                words[4]);
    Path file = file("packed.gltf", text.replace('\'', '"'));
    try (Arena arena = Arena.ofConfined()) {
      Gltf gltf = new Gltf(file, arena);
      JsonNode json = gltf.root.path("accessors").path(0);
      Accessor rows = Accessor.of(gltf, json, true);
      return IntStream.range(0, count * rows.width())
          .mapToDouble(k -> rows.get(k / rows.width(), k % rows.width()))
          .toArray();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {VERSION_0, VERSION_1})
  void attributesOfBothVersionsAreExact(String stream) throws IOException {
    assertThat(decoded(stream, 20, "ATTRIBUTES NONE 12 VEC3 5125"))
        .containsExactly(
            IntStream.range(0, 20)
                .flatMap(row -> IntStream.of(row * row, (300 * row) << 12, 7))
                .asDoubleStream()
                .toArray());
  }

  @Test
  void bothCodingsOfIndicesAreExact() throws IOException {
    assertThat(decoded(TRIANGLES, 24, "TRIANGLES NONE 4 SCALAR 5125"))
        .containsExactly(
            0, 1, 2, 2, 1, 3, 2, 3, 4, 5, 9, 300, 5, 300, 301, 5, 301, 300, 0, 1, 2, 4, 3, 1);
    assertThat(decoded(SEQUENCE, 24, "INDICES NONE 4 SCALAR 5125"))
        .containsExactly(
            0, 1, 2, 2, 1, 3, 2, 3, 4, 9, 300, 5, 5, 300, 301, 5, 301, 300, 0, 1, 2, 4, 3, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "oaqqAAAAAAAAAAAAAAAAAAA1BTz6/wf/fwAA, OCTAHEDRAL 8 VEC4 5122, 0.48 -0.6 -0.64 1",
    "oaqqAAAAAAAAAAAAAAAAAABZ+pMDIQH9BwAA, QUATERNION 8 VEC4 5122, 0.1 0.8 -0.5 0.316",
    "oaqqAAAAAAAAAAAAAAAAAAAACpr9ZgSZDQAA, COLOR 8 VEC4 5123, 0.2 0.9 0.5 0.7",
    "oaqqqqoAAAAAYAAA+gD7//oQAAD6AAAA+gAAAAA=, EXPONENTIAL 16 VEC4 5126, 1.5 -20 0.25 0"
  })
  void filtersAreUndone(String stream, String coding, String values) throws IOException {
    assertThat(decoded(stream, 1, "ATTRIBUTES " + coding))
        .containsExactly(
            Arrays.stream(values.split(" ")).mapToDouble(Double::parseDouble).toArray(),
            within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    VERSION_1 + ", 300, ATTRIBUTES NONE 12, ends before its count",
    VERSION_1 + ", 2, ATTRIBUTES NONE 12, damaged: its meshopt data",
    VERSION_1 + ", 100000000, ATTRIBUTES NONE 12, decompression bomb",
    VERSION_1 + ", 20, ATTRIBUTES NONE 6, stride 6",
    VERSION_1 + ", 20, ATTRIBUTES COLOR 12, does not suit its filter",
    VERSION_1 + ", 24, TRIANGLES NONE 4, unknown version",
    TRIANGLES + ", 25, TRIANGLES NONE 4, whole triangles",
    SEQUENCE + ", 23, INDICES NONE 4, longer than its count"
  })
  void damageNamesItsCause(String stream, int count, String coding, String cause) {
    assertThatThrownBy(() -> decoded(stream, count, coding + " SCALAR 5125"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cause);
  }
}
