package org.stipple.formats.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.stipple.formats.Csv;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Provenance;
import org.stipple.scene.ScalarType;

/** Writes a cloud as CSV, each number with the fewest digits that read back as the same. */
final class CsvRows {
  private record Source(IntToDoubleFunction values, boolean floats) {}

  private CsvRows() {}

  static void write(PointCloud cloud, OutputStream out, Progress progress) throws IOException {
    Map<String, Source> sources = new LinkedHashMap<>();
    boolean stepped = !Provenance.STORAGE.of(cloud.table()).isEmpty();
    for (int axis = 0; axis < 3; axis++) {
      IntToDoubleFunction exact = CloudWriter.coordinates(cloud, axis);
      sources.put(
          PointLayer.XYZ.get(axis),
          new Source(
              stepped ? row -> tidy(exact.applyAsDouble(row)) : exact,
              !stepped && !CloudWriter.needsDoubles(cloud)));
    }
    cloud
        .table()
        .withoutWorking()
        .columns()
        .forEach(
            (name, column) ->
                sources.putIfAbsent(
                    name, new Source(column::get, column.type() == ScalarType.FLOAT32)));
    out.write(Csv.bytes(List.of(List.copyOf(sources.keySet()))));
    CloudWriter.writeBlocks(
        cloud.count(),
        12 * sources.size(),
        (from, to) -> {
          StringBuilder text = new StringBuilder();
          for (int row = from; row < to; row++) {
            for (Source source : sources.values()) {
              append(text, source.values.applyAsDouble(row), source.floats);
              text.append(',');
            }
            text.setCharAt(text.length() - 1, '\n');
          }
          return text.toString().getBytes(StandardCharsets.ISO_8859_1);
        },
        out,
        progress);
  }

  /** To 15 digits, since 63561985 steps of 0.01 are 635619.8500000001 in doubles. */
  private static double tidy(double value) {
    double ten = Math.pow(10, Math.clamp(14 - Math.floor(Math.log10(Math.abs(value))), 0, 12));
    double tidy = Math.rint(value * ten) / ten;
    return Math.abs(tidy - value) <= Math.max(2 * Math.ulp(value), 1e-13) ? tidy : value;
  }

  private static void append(StringBuilder text, double value, boolean floats) {
    if (value == Math.rint(value) && Math.abs(value) < 1e18) {
      text.append((long) value);
    } else if (floats) {
      text.append((float) value);
    } else {
      text.append(value);
    }
  }
}
