package org.stipple.kernels.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Splatting;
import org.stipple.kernels.api.Stage;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.contract.Tested;

/** What the Java side assumes of the kernels, put to the compiler and to the fatbin. */
@Tag("stand-in")
class ArgumentsTest {
  @TempDir Path folder;

  @BeforeAll
  static void needsTheKernels() {
    var _ = Tested.device();
  }

  private static Stream<String> layoutClaims(Class<?> type) {
    String name = type.getSimpleName();
    return !type.isRecord()
        ? Stream.of()
        : Stream.concat(
            Stream.of("sizeof(" + name + ") == " + Struct.of(type).size()),
            Struct.of(type).fields().stream()
                .flatMap(
                    field -> {
                      String member = field.accessor().getName();
                      Class<?> kind = field.accessor().getReturnType();
                      return Stream.concat(
                          layoutClaims(kind),
                          Stream.of(
                              "offsetof(" + name + ", " + member + ") == " + field.offset(),
                              "sizeof(" + name + "::" + member + ") == " + Struct.of(kind).size(),
                              "std::is_floating_point_v<decltype("
                                  + name
                                  + "::"
                                  + member
                                  + ")> == "
                                  + (kind == float.class)));
                    }));
  }

  private static Stream<String> constantClaims(Class<?> type, String prefix) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(
            field ->
                Modifier.isStatic(field.getModifiers())
                    && !Modifier.isPrivate(field.getModifiers()))
        .map(field -> prefix + field.getName() + " == " + literal(field));
  }

  private static String literal(Field field) {
    try {
      return field.get(null) + (field.getType() == float.class ? "f" : "");
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.getName(), e);
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private static Stream<String> otherClaims() {
    Layout layout = new Layout(2, true);
    Map<String, Integer> numbers =
        Map.ofEntries(
            Map.entry("sizeof(Viewpoint)", Shapes.Size.VIEWPOINT),
            Map.entry("sizeof(Footprint)", Shapes.Size.FOOTPRINT),
            Map.entry("sizeof(Sums)", Shapes.Size.SUMS),
            Map.entry("offsetof(Counters, byTile)", Shapes.Size.SORT_COUNTS),
            Map.entry("sizeof(Counters)", Shapes.Size.COUNTERS),
            Map.entry("sizeof(uint2)", Shapes.Size.UINT2),
            Map.entry("sizeof(Status)", Status.BYTES),
            Map.entry("offsetof(Status, loss)", Status.LOSS),
            Map.entry("offsetof(Status, steps)", Status.STEPS),
            Map.entry("offsetof(Status, mostPairs)", Status.MOST_PAIRS),
            Map.entry("offsetof(Status, nanos)", Status.NANOS),
            Map.entry("HARMONICS", Layout.harmonic(0, 0)),
            Map.entry("POSITION_RATE", SplatStore.slot(layout, layout.positionRate())),
            Map.entry("GRADIENT_SUM", SplatStore.slot(layout, layout.gradientSum())),
            Map.entry("DRAW_COUNT", SplatStore.slot(layout, layout.drawCount())),
            Map.entry("NOISE", SplatStore.slot(layout, layout.noise())),
            Map.entry("COVARIANCE", SplatStore.slot(layout, layout.covariance(0, 0))),
            Map.entry("FIRST_PARAMETER", layout.planes() - layout.positionRate()));
    return Stream.concat(
        numbers.entrySet().stream().map(number -> number.getKey() + " == " + number.getValue()),
        Arrays.stream(Stage.values()).map(stage -> stage.name() + " == " + stage.ordinal()));
  }

  @Test
  void nvccLaysOutEveryArgumentAndHasEveryConstantAsJavaDoes()
      throws IOException, InterruptedException {
    String claims =
        Stream.of(
                Arrays.stream(Kernel.values()).flatMap(kernel -> layoutClaims(kernel.argument)),
                constantClaims(Shapes.class, ""),
                constantClaims(Splatting.class, ""),
                constantClaims(Layout.class, ""),
                constantClaims(Step.class, ""),
                constantClaims(Poses.class, "POSE_"),
                otherClaims())
            .flatMap(some -> some)
            .distinct()
            .map(claim -> "static_assert(" + claim + ", \"" + claim + "\");\n")
            .collect(Collectors.joining());
    Path source =
        Files.writeString(
            folder.resolve("claims.cu"),
            "#include <cstddef>\n#include <type_traits>\n#include \"state.cuh\"\n" + claims);

    Child compiled =
        Child.run(
            Map.of(),
            System.getProperty("nvcc", "nvcc"),
            "-std=c++17",
            "-ptx",
            "-arch=sm_75",
            "-Isrc/main/cuda",
            source,
            "-o",
            folder.resolve("claims.ptx"));

    assertThat(claims).contains("offsetof(Hindrance, largest)", "MAX_ALPHA == 0.99f");
    assertThat(compiled.exit()).as(compiled.output()).isZero();
  }

  @Test
  void theFatbinHasEachKernelWithItsArgumentAndItsBlock() {
    String fatbin = new String(Fatbin.built().image(), StandardCharsets.ISO_8859_1);
    for (Kernel kernel : Kernel.values()) {
      int start = fatbin.indexOf(".entry " + kernel.symbol + "(");
      assertThat(fatbin.substring(start, fatbin.indexOf('{', start)))
          .contains("_param_0[" + Struct.of(kernel.argument).size() + "]")
          .containsPattern("maxntid " + kernel.threads + "\\b");
    }
    assertThat(fatbin.split("\\.entry ", -1)).hasSize(Kernel.values().length + 1);
  }

  @Test
  void aStaleFatbinIsNoticedByTheHostAndByTheStandIn() {
    Fatbin built = Fatbin.built();
    Properties newer = new Properties();
    newer.putAll(Map.of("stamp", "sources_0123", "toolkit", "12"));
    byte[] other =
        new String(built.image(), StandardCharsets.ISO_8859_1)
            .replace("sources_", "sources0")
            .getBytes(StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Fatbin.checked(built.image(), newer))
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("stale");
    assertThatThrownBy(() -> new CudaDevice(0, new Fatbin(other, built.toolkit())).context())
        .hasMessageContaining("INVALID_IMAGE");
  }
}
