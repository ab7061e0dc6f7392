package org.stipple.formats.ply;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Point clouds in PLY, with all their columns. */
public final class CloudPly implements LayerReader, LayerWriter {
  @Override
  public String description() {
    return "PLY point clouds";
  }

  @Override
  public Match match(Path source, String head) {
    return Ply.starts(head) && !MeshPly.hasFaces(head) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) {
    List<Note> notes = new ArrayList<>();
    return Imported.of(
        source, Clouds.of(Ply.read(source, notes, progress).vertices(), source, notes), notes);
  }

  @Override
  public String extension() {
    return "ply";
  }

  @Override
  public boolean writes(Class<? extends Layer> kind) {
    return kind == PointCloud.class;
  }

  @Override
  public List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    new Ply(withoutOrigin((PointCloud) layer), List.of()).write(out, progress);
    return List.of();
  }

  /** A cloud with an origin gets double positions, since floats would lose what the origin kept. */
  static Table withoutOrigin(PointCloud cloud) {
    Table table = cloud.table();
    for (int axis = 0; axis < 3 && cloud.origin().length() > 0; axis++) {
      Column column = table.column(PointLayer.XYZ.get(axis));
      double offset = cloud.origin().get(axis);
      table =
          table.with(
              PointLayer.XYZ.get(axis),
              Column.of(ScalarType.FLOAT64, column.size(), row -> column.get(row) + offset));
    }
    return table;
  }
}
