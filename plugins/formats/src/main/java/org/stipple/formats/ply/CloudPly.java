package org.stipple.formats.ply;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Point clouds in PLY, with all their columns. */
public final class CloudPly implements LayerReader, CloudWriter {
  @Override
  public String description() {
    return "PLY point clouds";
  }

  @Override
  public Match match(Path source, String head) {
    return Ply.starts(head) && !MeshPly.hasFaces(head) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    CloudBuilder cloud = new CloudBuilder();
    var _ = PlyContent.read(source, false, cloud, notes, progress);
    return Imported.of(source, cloud.build(source, notes), notes);
  }

  @Override
  public String extension() {
    return "ply";
  }

  @Override
  public List<Note> writeCloud(PointCloud cloud, OutputStream out, Progress progress)
      throws IOException {
    new Ply(withoutOrigin(cloud).withoutWorking(), List.of()).write(out, progress);
    return CloudWriter.withoutSystem(cloud, "PLY");
  }

  /** Positions become doubles where floats would lose the origin or the last digits. */
  static Table withoutOrigin(PointCloud cloud) {
    Table table = cloud.table();
    for (int axis = 0; axis < 3 && CloudWriter.needsDoubles(cloud); axis++) {
      table =
          table.with(
              PointLayer.XYZ.get(axis),
              Column.of(ScalarType.FLOAT64, cloud.count(), CloudWriter.coordinates(cloud, axis)));
    }
    return table;
  }
}
