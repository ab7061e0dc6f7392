package org.stipple.gs.splats;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Blobs;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

/**
 * Gaussian splats. The columns have the names and the meaning that they have in the standard PLY.
 */
public record SplatLayer(Table table, Vector3dc origin) implements PointLayer {
  /** Degree-0 harmonics of red, green and blue. */
  public static final List<String> DC = List.of("f_dc_0", "f_dc_1", "f_dc_2");

  /** The logit of the opacity. */
  public static final String OPACITY = "opacity";

  /** Logarithms of the standard deviations along the splat's own axes. */
  public static final List<String> SCALE = List.of("scale_0", "scale_1", "scale_2");

  /** A quaternion, w first, of any length. */
  public static final List<String> ROTATION = List.of("rot_0", "rot_1", "rot_2", "rot_3");

  /** Ways to draw them besides the usual one: as points, and as the outlines of their ellipses. */
  public static final String CENTRES = "centres";

  public static final String RINGS = "rings";

  public SplatLayer {
    columnNames(degreeOf(table)).forEach(table::column);
  }

  /** The columns that make splats of a degree, in the standard PLY's order. */
  public static List<String> columnNames(int degree) {
    List<String> rest =
        IntStream.range(0, 3 * Harmonics.restCount(degree)).mapToObj(k -> "f_rest_" + k).toList();
    return Stream.of(XYZ, DC, rest, List.of(OPACITY), SCALE, ROTATION)
        .flatMap(List::stream)
        .toList();
  }

  /** Whether all of a row's parameters are finite. */
  public IntPredicate finite() {
    return finiteIn(columnNames(shDegree()));
  }

  public int shDegree() {
    return degreeOf(table);
  }

  /** The same splats without the harmonics above a degree. */
  public SplatLayer upToDegree(int degree) {
    if (degree >= shDegree()) {
      return this;
    }
    // A coefficient's column depends on the degree, so those that stay are named anew.
    Table next =
        table.without(
            columnNames(shDegree()).stream()
                .filter(name -> !columnNames(degree).contains(name))
                .toArray(String[]::new));
    for (int k = 3; k < 3 + 3 * Harmonics.restCount(degree); k++) {
      next = next.with(harmonicName(degree, k / 3, k % 3), harmonic(k / 3, k % 3));
    }
    return withTable(next);
  }

  /** A channel's coefficient; number 0 is degree 0, 1 to 3 are degree 1, and so on. */
  public Column harmonic(int coefficient, int channel) {
    return table.column(harmonicName(shDegree(), coefficient, channel));
  }

  /**
   * The column of a channel's coefficient in splats of a degree. The higher ones go channel by
   * channel.
   */
  public static String harmonicName(int degree, int coefficient, int channel) {
    return coefficient == 0
        ? DC.get(channel)
        : "f_rest_" + (channel * Harmonics.restCount(degree) + coefficient - 1);
  }

  @Override
  public String kind() {
    return "splats";
  }

  @Override
  public SplatLayer withTable(Table next) {
    return new SplatLayer(next, origin);
  }

  @Override
  public SplatLayer withOrigin(Vector3dc next) {
    return new SplatLayer(table, next);
  }

  @Override
  public SplatLayer moved(Similarity map) {
    return SplatTransform.apply(this, map);
  }

  @Override
  public SplatLayer joined(PointLayer tail) {
    return SplatMerge.of(List.of(this, (SplatLayer) tail));
  }

  @Override
  public IntUnaryOperator colours() {
    Column[] dc = columns(DC);
    return row ->
        Picture.pack(
            Harmonics.toColour(dc[0].get(row)),
            Harmonics.toColour(dc[1].get(row)),
            Harmonics.toColour(dc[2].get(row)));
  }

  @Override
  public List<String> styles() {
    return List.of("splats", CENTRES, RINGS);
  }

  @Override
  public Optional<Blobs> blobs(String style) {
    return style.equals(CENTRES) ? Optional.empty() : Optional.of(new Ellipsoids(this));
  }

  public Column[] columns(List<String> names) {
    return names.stream().map(table::column).toArray(Column[]::new);
  }

  public static float logit(double opacity) {
    return (float) StrictMath.log(opacity / (1 - opacity));
  }

  @Override
  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    if (count() > 0) {
      details.put("meanRgb", DC.stream().map(table::column).map(SplatLayer::meanColour).toList());
    }
    details.put("shDegree", shDegree());
    return details;
  }

  private static double meanColour(Column dc) {
    return 255
        * IntStream.range(0, dc.size())
            .mapToDouble(row -> Math.clamp(Harmonics.toColour(dc.get(row)), 0, 1))
            .sum()
        / dc.size();
  }

  private static int degreeOf(Table table) {
    int degree = Harmonics.MAX_DEGREE;
    while (degree > 0 && !table.has("f_rest_" + (3 * Harmonics.restCount(degree) - 1))) {
      degree--;
    }
    return degree;
  }

  public static SplatLayer empty() {
    return new SplatLayer(
        Table.ofRows(0).withFloats(columnNames(0), new float[columnNames(0).size()][0]),
        new Vector3d());
  }
}
