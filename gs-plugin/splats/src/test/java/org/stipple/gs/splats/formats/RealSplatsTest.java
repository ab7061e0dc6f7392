package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.Splats.Errors;
import org.stipple.scene.Manifest;
import org.stipple.scene.TestNeeds;

/** Files that other programs wrote. */
class RealSplatsTest {
  private static Path file(String name) {
    return TestNeeds.shared("files/" + name);
  }

  static List<String> listed() throws IOException {
    return Files.readAllLines(file("manifest.tsv")).stream()
        .map(line -> line.substring(0, line.indexOf('\t')))
        .filter(name -> name.matches("(splat-ply|compressed-ply|k?splat|spz|sog|derived)/.*"))
        .filter(name -> !name.endsWith(".glb"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("listed")
  void eachHasItsCountBoxAndColour(String name) throws IOException {
    Manifest.check(name, Splats.stored(file(name)));
  }

  /** The limits are those of each format's steps. These SPZs keep a PLY's axes. */
  @ParameterizedTest
  @CsvSource({
    "derived/yashica-level0-sh0.ksplat, 0, 1e-6, 1e-6, 1e-3, 0.003, 0.003, 0",
    "derived/yashica-level1-sh1.ksplat, 1, 5e-5, 1e-3, 0.1, 0.003, 0.003, 1e-4",
    "derived/yashica-level2-sh2.ksplat, 2, 5e-5, 1e-3, 0.1, 0.003, 0.003, 0.005",
    "derived/yashica-sh3.compressed.ply, 3, 2e-3, 3e-3, 0.15, 0.002, 0.002, 0.01",
    "derived/yashica-v3.spz, 3, 1e-4, 0.02, 0.15, 0.002, 0.003, 0.035",
    "derived/yashica-v4.spz, 3, 1e-4, 0.02, 0.15, 0.002, 0.003, 0.035",
    "derived/yashica-sh0-v3.sog, 0, 3e-4, 0.02, 0.8, 0.003, 0.002, 0",
    "derived/yashica-sh1-v3.sog, 1, 3e-4, 0.02, 0.8, 0.003, 0.002, 0.002",
    "sog/yashica-t4-top8192.sog, 3, 3e-4, 0.02, 0.8, 0.003, 0.002, 0.002"
  })
  void eachHasTheValuesOfItsPly(
      String name,
      int degree,
      double position,
      double size,
      double turn,
      double opacity,
      double colour,
      double harmonics) {
    SplatLayer splats = Splats.stored(file(name));
    assertThat(splats.shDegree()).isEqualTo(degree);
    Splats.errors(splats, Splats.stored(file("splat-ply/yashica-t4-top8192.ply")))
        .areWithin(new Errors(position, size, turn, opacity, colour, harmonics));
  }

  @ParameterizedTest
  @ValueSource(strings = {"spz", "splat"})
  void threeSplatsStandAsTheirPlyDoes(String format) {
    String name = "/test-splat.3-points-from-train.";
    Splats.errors(
            Splats.world(file(format + name + format)),
            Splats.world(file("splat-ply" + name + "ply")))
        .areWithin(new Errors(1e-4, 0.025, 1.2, 0.003, 0.003, 0.035));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/meta.json", "/quats.webp"})
  void anUnzippedSogOpensFromAnyOfItsFiles(String part) {
    assertThat(Splats.open(file("sog/playbot-lod3" + part)).group().items())
        .singleElement()
        .matches(item -> item.name().equals("playbot-lod3") && item.layer().count() == 31_000);
  }

  @Test
  void anSpzKeepsItsMarkOfAntialiasing() {
    assertThat(Antialiasing.shared(Splats.stored(file("spz/fourth_st.spz")).table()))
        .contains(Antialiasing.MIP);
  }
}
