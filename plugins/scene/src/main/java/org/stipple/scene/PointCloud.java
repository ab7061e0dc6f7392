package org.stipple.scene;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Points: positions, colours where there are any, and whatever other columns came with them. */
public record PointCloud(Table table, Vector3dc origin) implements PointLayer {
  /** The colour columns: unsigned bytes, sRGB. */
  public static final List<String> RGB = List.of("red", "green", "blue");

  public PointCloud {
    XYZ.forEach(table::column);
  }

  public PointCloud(Table table) {
    this(table, new Vector3d());
  }

  @Override
  public String kind() {
    return "points";
  }

  @Override
  public PointCloud withTable(Table next) {
    return new PointCloud(next, origin);
  }

  public boolean hasColour() {
    return RGB.stream().allMatch(table::has);
  }

  @Override
  public Map<String, Object> details() {
    if (!hasColour() || count() == 0) {
      return Map.of();
    }
    return Map.of(
        "meanRgb",
        RGB.stream()
            .map(table::column)
            .map(c -> IntStream.range(0, count()).mapToDouble(c::get).sum() / count())
            .toList());
  }
}
