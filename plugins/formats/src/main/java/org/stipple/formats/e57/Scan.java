package org.stipple.formats.e57;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Limits;
import org.stipple.formats.cloud.Scans;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** What one scan's fields mean: it turns them into positions in the file's axes, and colours. */
final class Scan {
  private static final List<String> CARTESIAN = List.of("cartesianX", "cartesianY", "cartesianZ");
  private static final List<String> SPHERICAL =
      List.of("sphericalRange", "sphericalAzimuth", "sphericalElevation");
  private static final List<String> STATES =
      List.of("cartesianInvalidState", "sphericalInvalidState");
  private static final List<String> COLOURS = List.of("colorRed", "colorGreen", "colorBlue");
  private static final List<String> NORMALS = List.of("normalX", "normalY", "normalZ");

  /** One for each stream of a packet; null for text, which is left out. */
  final List<@Nullable BitStream> streams = new ArrayList<>();

  final long count;
  final long offset;

  private final Map<String, BitStream> byName = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>(PointLayer.XYZ);
  private final int number;
  private final Matrix4d pose;
  private final boolean cartesian;

  /** Each channel's darkest and brightest value; none if it has no colour. */
  private final List<Range> ranges = new ArrayList<>();

  private record Range(double low, double high) {}

  Scan(Xml scan, int number) throws IOException {
    this.number = number;
    Xml points = scan.find("points").orElseThrow(() -> new IOException("a scan has no points"));
    count = points.whole("recordCount", 0);
    offset = points.whole("fileOffset", 0);
    addFields(points.childrenOf("prototype"));
    cartesian = byName.keySet().containsAll(CARTESIAN);
    if (!cartesian && !byName.keySet().containsAll(SPHERICAL) && count != 0) {
      throw new IOException(
          "a scan has no coordinates, only " + String.join(", ", byName.keySet()));
    }
    Quaterniond turn =
        new Quaterniond(
            scan.number(0, "pose", "rotation", "x"),
            scan.number(0, "pose", "rotation", "y"),
            scan.number(0, "pose", "rotation", "z"),
            scan.number(1, "pose", "rotation", "w"));
    pose =
        new Matrix4d()
            .translation(
                scan.number(0, "pose", "translation", "x"),
                scan.number(0, "pose", "translation", "y"),
                scan.number(0, "pose", "translation", "z"))
            // Some programs write zeros for no rotation.
            .rotate(turn.lengthSquared() > 0 ? turn.normalize() : turn.identity());
    for (String name : byName.keySet().containsAll(COLOURS) ? COLOURS : List.<String>of()) {
      BitStream field = Objects.requireNonNull(byName.get(name));
      ranges.add(
          Stream.of(
                  new Range(
                      scan.number(0, "colorLimits", name + "Minimum"),
                      scan.number(0, "colorLimits", name + "Maximum")),
                  new Range(field.low, field.high))
              .filter(range -> range.high > range.low && range.high - range.low < 1e10)
              .findFirst()
              .orElse(new Range(0, field.type.isInteger() ? 255 : 1)));
    }
  }

  List<BitStream> fields() {
    return List.copyOf(byName.values());
  }

  /** From a table with a column for each field. Points that are marked invalid get no position. */
  Table points(Table raw) {
    Column[] from =
        (cartesian ? CARTESIAN : SPHERICAL).stream().map(raw::column).toArray(Column[]::new);
    Column invalid = raw.columns().get(STATES.get(cartesian ? 0 : 1));
    Table table = Table.ofRows(raw.rows());
    for (int axis = 0; axis < 3; axis++) {
      int along = axis;
      IntToDoubleFunction value = cartesian ? from[axis]::get : row -> fromSphere(from, along, row);
      table =
          table.with(
              PointLayer.XYZ.get(axis),
              Column.of(
                  cartesian && from[axis].type() == ScalarType.FLOAT32
                      ? ScalarType.FLOAT32
                      : ScalarType.FLOAT64,
                  raw.rows(),
                  row ->
                      invalid == null || invalid.get(row) == 0
                          ? value.applyAsDouble(row)
                          : Double.NaN));
    }
    for (Map.Entry<String, Column> field : raw.columns().entrySet()) {
      String name = field.getKey();
      Column column = field.getValue();
      if (COLOURS.contains(name) && !ranges.isEmpty()) {
        Range range = ranges.get(COLOURS.indexOf(name));
        double factor = 0xffff / (range.high - range.low);
        table =
            table.with(
                PointCloud.RGB.get(COLOURS.indexOf(name)),
                Column.of(
                    ScalarType.UINT16, raw.rows(), row -> factor * (column.get(row) - range.low)));
      } else if (NORMALS.contains(name)) {
        table = table.with(PointLayer.NORMAL.get(NORMALS.indexOf(name)), column);
      } else if (Stream.of(CARTESIAN, SPHERICAL, STATES).noneMatch(used -> used.contains(name))) {
        table = table.with(name, column);
      }
    }
    return Scans.placed(table, pose, number);
  }

  private static double fromSphere(Column[] sphere, int axis, int row) {
    double range = sphere[0].get(row);
    double azimuth = sphere[1].get(row);
    double elevation = sphere[2].get(row);
    return axis == 2
        ? range * Math.sin(elevation)
        : range * Math.cos(elevation) * (axis == 0 ? Math.cos(azimuth) : Math.sin(azimuth));
  }

  /** The streams are the prototype's leaves, depth first. */
  private void addFields(List<Xml> fields) throws IOException {
    for (Xml field : fields) {
      switch (field.attribute("type")) {
        case "Structure", "Vector" -> addFields(field.children());
        case "Integer", "ScaledInteger", "Float" -> {
          BitStream stream = new BitStream(field, ColumnNames.unique(field.name(), taken));
          streams.add(stream);
          byName.put(stream.name, stream);
        }
        default -> streams.add(null);
      }
      Limits.columns(streams.size());
    }
  }
}
