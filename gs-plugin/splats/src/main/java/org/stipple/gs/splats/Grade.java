package org.stipple.gs.splats;

import java.util.List;
import java.util.stream.IntStream;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Setting;
import org.stipple.scene.Table;

/**
 * A change to splats' colour and opacity. Colour is changed in every band, so it holds from all
 * sides.
 */
public record Grade(
    @Setting(value = "Stops of brightness.", min = -2, max = 2) double exposure,
    @Setting(value = "Factor on each colour's distance from mid grey.", max = 2) double contrast,
    @Setting(value = "0 is grey, and 1 leaves the colours as they are.", max = 2) double saturation,
    @Setting(value = "Towards red, or below 0 towards blue.", min = -1, max = 1) double warmth,
    @Setting(value = "Factor on the opacity.", min = 0.05, max = 4) double opacity) {
  public static final Grade NONE = new Grade(0, 1, 1, 0, 1);

  private static final double[] LUMA = {0.2126, 0.7152, 0.0722};

  /** The colours are sRGB values, in which a stop is about this power of 2. */
  private static final double STOP = 1 / 2.2;

  public SplatLayer apply(SplatLayer splats) {
    Table table = splats.table();
    if (opacity != 1) {
      Ellipsoids shapes = new Ellipsoids(splats);
      table =
          table.with(
              SplatLayer.OPACITY,
              Column.of(
                  ScalarType.FLOAT32,
                  splats.count(),
                  row -> SplatLayer.logit(Math.clamp(opacity * shapes.opacity(row), 1e-6, 0.999))));
    }
    if (!equals(new Grade(0, 1, 1, 0, opacity))) {
      for (int k = 0; k <= Harmonics.restCount(splats.shDegree()); k++) {
        table = graded(table, splats.shDegree(), k);
      }
    }
    return splats.withTable(table);
  }

  /** Degree 0 is the colour's distance from mid grey, so only a gain on that grey adds to it. */
  private Table graded(Table table, int degree, int coefficient) {
    List<String> names =
        IntStream.range(0, 3)
            .mapToObj(channel -> SplatLayer.harmonicName(degree, coefficient, channel))
            .toList();
    float[][] rgb =
        names.stream().map(name -> table.column(name).toFloats()).toArray(float[][]::new);
    double[] gains =
        IntStream.range(0, 3)
            .mapToDouble(channel -> Math.pow(2, STOP * (exposure + warmth * (1 - channel) / 2)))
            .toArray();
    double grey = coefficient == 0 ? 0.5 / Harmonics.C0 : 0;
    for (int row = 0; row < table.rows(); row++) {
      double luma = LUMA[0] * rgb[0][row] + LUMA[1] * rgb[1][row] + LUMA[2] * rgb[2][row];
      for (int channel = 0; channel < 3; channel++) {
        rgb[channel][row] =
            (float)
                (gains[channel]
                        * (contrast * (luma + saturation * (rgb[channel][row] - luma)) + grey)
                    - grey);
      }
    }
    return table.withFloats(names, rgb);
  }
}
