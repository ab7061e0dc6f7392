package org.stipple.formats.pcd;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Field;
import org.stipple.scene.Bounds;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Provenance;
import org.stipple.scene.ScalarType;

/** Writes binary PCD, with the Point Cloud Library's names for colours and normals. */
public final class PcdWriter implements CloudWriter {
  @Override
  public String extension() {
    return "pcd";
  }

  @Override
  public List<Note> writeCloud(PointCloud cloud, OutputStream out, Progress progress)
      throws IOException {
    List<Note> notes = new ArrayList<>(CloudWriter.withoutSystem(cloud, "PCD"));
    Layout layout = new Layout();
    boolean doubles = isSurvey(cloud);
    for (int axis = 0; axis < 3; axis++) {
      layout.add(
          PointLayer.XYZ.get(axis),
          doubles ? ScalarType.FLOAT64 : ScalarType.FLOAT32,
          CloudWriter.coordinates(cloud, axis));
    }
    if (doubles) {
      notes.add(
          Note.info(
              "The PCD's positions are doubles, to keep their digits; the Point Cloud Library's"
                  + " usual point types take only floats"));
    }
    if (cloud.hasColour()) {
      IntUnaryOperator colours = cloud.colours();
      layout.add("rgb", ScalarType.UINT32, colours::applyAsInt);
      // PDAL knows only these.
      PointCloud.RGB.forEach(
          name -> layout.add(name, ScalarType.UINT8, cloud.table().column(name)::get));
    }
    Map<String, Column> columns = CloudWriter.attributes(cloud);
    boolean normals = columns.keySet().containsAll(PointLayer.NORMAL);
    columns.forEach(
        (name, column) -> {
          int axis = normals ? PointLayer.NORMAL.indexOf(name) : -1;
          layout.add(
              axis < 0 ? name : PcdHeader.NORMAL.get(axis),
              axis < 0 ? column.type() : ScalarType.FLOAT32,
              column::get);
        });
    String header =
        String.join(
            "\n",
            "# .PCD v0.7 - Point Cloud Data file format",
            "VERSION 0.7",
            "FIELDS " + layout.each(Field::name),
            "SIZE " + layout.each(field -> String.valueOf(field.bytes())),
            "TYPE " + layout.each(PcdWriter::letter),
            "COUNT " + layout.each(_ -> "1"),
            "WIDTH " + cloud.count(),
            "HEIGHT 1",
            "VIEWPOINT 0 0 0 1 0 0 0",
            "POINTS " + cloud.count(),
            "DATA binary\n");
    out.write(header.getBytes(StandardCharsets.UTF_8));
    CloudWriter.writeRecords(layout.outputs, cloud.count(), layout.stride, out, progress);
    return notes;
  }

  /** Most programs read only floats, which are enough for an object about its own origin. */
  private static boolean isSurvey(PointCloud cloud) {
    if (!CloudWriter.needsDoubles(cloud) || cloud.count() == 0) {
      return false;
    }
    Bounds box = cloud.bounds().orElseThrow();
    return !Provenance.STORAGE.of(cloud.table()).isEmpty()
        || IntStream.range(0, 3)
            .anyMatch(
                axis -> {
                  double far = Math.max(box.max().get(axis), -box.min().get(axis));
                  double extent = box.max().get(axis) - box.min().get(axis);
                  return far > PointLayer.FAR || (extent > 0 && far > 100 * extent);
                });
  }

  private static String letter(Field field) {
    return !field.type().isInteger() ? "F" : field.type().name().substring(0, 1);
  }

  private static final class Layout {
    final List<Output> outputs = new ArrayList<>();
    final Set<String> taken = new HashSet<>(Set.of("_"));
    int stride;

    void add(String name, ScalarType type, IntToDoubleFunction values) {
      String word = ColumnNames.unique(name.replaceAll("\\s", "_"), taken);
      outputs.add(new Output(Field.of(word, stride, type), values));
      stride += type.bytes();
    }

    String each(Function<Field, String> word) {
      return outputs.stream().map(Output::field).map(word).collect(Collectors.joining(" "));
    }
  }
}
