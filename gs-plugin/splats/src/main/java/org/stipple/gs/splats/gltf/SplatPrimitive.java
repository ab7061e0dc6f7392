package org.stipple.gs.splats.gltf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.gltf.Accessor;
import org.stipple.formats.gltf.Gltf;
import org.stipple.formats.gltf.Primitive;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.SplatBuilder;
import org.stipple.scene.Column;
import org.stipple.scene.Percentiles;
import org.stipple.scene.PointLayer;
import tools.jackson.databind.JsonNode;

/**
 * One primitive's splats, in its own coordinates and colour space, read where they lie.
 *
 * @param rotations x, y, z and w
 * @param logScales whether the scales are logarithms
 * @param opacities logits
 * @param harmonics red, green and blue of each coefficient
 */
record SplatPrimitive(
    Accessor positions,
    Accessor rotations,
    Accessor scales,
    boolean logScales,
    Accessor opacities,
    List<Accessor> harmonics) {
  static final String EXTENSION = "KHR_gaussian_splatting";
  static final String PREFIX = EXTENSION + ":";

  /** The names that SPZ compression has had. */
  static final List<String> SPZ =
      List.of(
          EXTENSION + "_compression_spz_2",
          EXTENSION + "_compression_spz",
          "KHR_spz_gaussian_splats_compression",
          "KHR_spz_compression");

  static boolean isIn(JsonNode primitive) {
    return primitive.path("extensions").has(EXTENSION) || spz(primitive).isPresent();
  }

  /** The index of the buffer view that holds its splats as an SPZ, if one does. */
  static Optional<JsonNode> spz(JsonNode primitive) {
    JsonNode outer = primitive.path("extensions");
    return Stream.of(outer.path(EXTENSION).path("extensions"), outer)
        .flatMap(extensions -> SPZ.stream().map(extensions::path))
        .filter(JsonNode::isObject)
        .map(extension -> extension.path("bufferView"))
        .findFirst();
  }

  /** The name of a coefficient's attribute, less the prefix. */
  static String harmonicName(int coefficient) {
    int band = (int) Math.sqrt(coefficient);
    return "SH_DEGREE_" + band + "_COEF_" + (coefficient - band * band);
  }

  static SplatPrimitive of(SplatLayer splats) {
    List<Accessor> harmonics = new ArrayList<>();
    for (int k = 0; k <= Harmonics.restCount(splats.shDegree()); k++) {
      harmonics.add(rows(splats.harmonic(k, 0), splats.harmonic(k, 1), splats.harmonic(k, 2)));
    }
    Column[] turn = splats.columns(SplatLayer.ROTATION);
    return new SplatPrimitive(
        rows(splats.columns(PointLayer.XYZ)),
        rows(turn[1], turn[2], turn[3], turn[0]),
        rows(splats.columns(SplatLayer.SCALE)),
        true,
        rows(splats.table().column(SplatLayer.OPACITY)),
        harmonics);
  }

  /** The drafts have the base colour and the opacity only in COLOR_0. */
  static SplatPrimitive of(Gltf gltf, JsonNode json) throws IOException {
    Primitive primitive = new Primitive(gltf, json);
    int count = primitive.positions.count();
    Accessor colours = primitive.attribute("COLOR_0", 3);
    Accessor base = optional(primitive, harmonicName(0), 3);
    if (base == null && colours != null) {
      base = new Accessor(count, 3, (row, k) -> Harmonics.fromColour(colours.get(row, k)));
    }
    List<Accessor> harmonics = new ArrayList<>(List.of(required(base, harmonicName(0))));
    for (int band = 1;
        band <= SplatBuilder.MAX_STORED_DEGREE
            && optional(primitive, harmonicName(band * band), 3) != null;
        band++) {
      for (int k = band * band; k < (band + 1) * (band + 1); k++) {
        harmonics.add(required(optional(primitive, harmonicName(k), 3), harmonicName(k)));
      }
    }
    Accessor opacity = optional(primitive, "OPACITY", 1);
    Accessor.Values alpha =
        opacity != null
            ? opacity.values()
            : colours != null && colours.width() > 3
                ? (row, _) -> colours.get(row, 3)
                : (_, _) -> 1;
    Accessor scales = required(optional(primitive, "SCALE", 3), "SCALE");
    // A size cannot be negative, and the logarithms that some drafts had mostly are.
    boolean logs = Percentiles.of(count, row -> least(scales, row), 0.1) < 0;
    return new SplatPrimitive(
        primitive.positions,
        aboutOwnZ(required(optional(primitive, "ROTATION", 4), "ROTATION"), -1),
        scales,
        logs,
        new Accessor(count, 1, (row, _) -> SplatBuilder.logit(alpha.get(row, 0))),
        harmonics);
  }

  /**
   * Gives each splat a half turn about its own z axis, one way (1) or back (-1), which leaves its
   * shape alone. Stipple's half turn of a scene includes one and splat-transform's does not, so
   * with this a PLY's quaternions survive a GLB between the two.
   */
  static Accessor aboutOwnZ(Accessor turns, int way) {
    return new Accessor(
        turns.count(), 4, (row, k) -> (k % 2 == 0 ? way : -way) * turns.get(row, k ^ 1));
  }

  int count() {
    return positions.count();
  }

  int degree() {
    return (int) Math.sqrt(harmonics.size()) - 1;
  }

  double logScale(int row, int axis) {
    return logScales ? scales.get(row, axis) : SplatBuilder.logScale(scales.get(row, axis));
  }

  private static double least(Accessor vectors, int row) {
    return Math.min(vectors.get(row, 0), Math.min(vectors.get(row, 1), vectors.get(row, 2)));
  }

  private static Accessor rows(Column... columns) {
    return new Accessor(columns[0].size(), columns.length, (row, k) -> columns[k].get(row));
  }

  /** The drafts' names start with an underscore. */
  private static @Nullable Accessor optional(Primitive primitive, String name, int width)
      throws IOException {
    Accessor accessor = primitive.attribute(PREFIX + name, width);
    return accessor != null ? accessor : primitive.attribute("_" + name, width);
  }

  private static Accessor required(@Nullable Accessor accessor, String name) throws IOException {
    if (accessor == null) {
      throw Gltf.damaged("its splats lack the attribute " + PREFIX + name);
    }
    return accessor;
  }
}
