package org.stipple.formats.las;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Field;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Provenance;
import org.stipple.scene.ScalarType;

/** LAS 1.0 to 1.4, plain or compressed, with every field and the extra bytes as columns. */
public final class LasReader implements LayerReader {
  @Override
  public String description() {
    return "LAS and LAZ";
  }

  @Override
  public Match match(Path source, String head) {
    return head.startsWith(LasHeader.MAGIC) ? Match.SPECIFIC : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    CloudBuilder builder = new CloudBuilder();
    try (BinaryInput in = new BinaryInput(source)) {
      LasHeader header = LasHeader.read(in);
      List<Field> fields = fields(header, source, notes);
      if (header.compressed() && header.count() > 0) {
        new Laz(header, fields).read(in, builder, progress);
      } else {
        builder.addRecords(
            in, fields, header.count(), header.recordBytes(), table -> table, progress);
      }
      PointCloud cloud = builder.build(source, notes);
      Field.checkWide(fields, cloud.table(), source, notes);
      if (new PointFormat(header.storage().format()).hasWaveform()) {
        notes.add(Note.info(source + ": read the points, and not their waveforms"));
      }
      cloud = Survey.inSystem(cloud, header.records().stream().filter(Vlr::namesSystem).toList());
      Storage storage =
          header.storage().withByteColours(cloud.hasColour() && !builder.hasDeepColours());
      return Imported.of(source, Survey.with(cloud, Provenance.STORAGE, storage), notes);
    }
  }

  private static List<Field> fields(LasHeader header, Path source, List<Note> notes)
      throws IOException {
    Storage storage = header.storage();
    if (storage.format() > 10) {
      throw new IOException("its point format is " + storage.format() + ", and LAS has 0 to 10");
    }
    List<Field> fields = new PointFormat(storage.format()).fields();
    if (PointFormat.end(fields) > header.recordBytes()) {
      throw new IOException(
          "the LAS header is damaged: a point of format %d does not fit into %d bytes"
              .formatted(storage.format(), header.recordBytes()));
    }
    for (int axis = 0; axis < 3; axis++) {
      fields.set(
          axis, fields.get(axis).scaled(storage.scale().get(axis), storage.offset().get(axis)));
    }
    Extra.of(storage).forEach(extra -> fields.addAll(extra.fields()));
    if (fields.removeIf(field -> field.offset() + field.bytes() > header.recordBytes())) {
      notes.add(Note.warning(source + ": it describes more extra bytes than its points have"));
    }
    int described = PointFormat.end(fields);
    Limits.columns(fields.size() + (long) header.recordBytes() - described);
    Set<String> taken = ColumnNames.taken(fields.stream().map(Field::name));
    for (int at = described; at < header.recordBytes(); at++) {
      fields.add(
          Field.of(ColumnNames.unique("extra_" + (at - described), taken), at, ScalarType.UINT8));
    }
    return fields;
  }
}
