package org.stipple.formats.las;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Provenance;

/** Writes LAS: as the cloud's own file had it where it came from one, and otherwise version 1.4. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
public final class LasWriter implements CloudWriter {
  /** The global flags that stay true: the kind of GPS time, made-up return numbers, and WKT. */
  private static final int KEPT_FLAGS = 0b11001;

  private static final int WKT_FLAG = 0b10000;

  @Override
  public String extension() {
    return "las";
  }

  @Override
  public List<Note> writeCloud(PointCloud cloud, OutputStream out, Progress progress)
      throws IOException {
    List<Note> notes = new ArrayList<>();
    Optional<Provenance.Fact> fact = Provenance.STORAGE.of(cloud.table()).stream().findFirst();
    Optional<Storage> source = fact.map(Survey::storage);
    LasLayout layout = new LasLayout(cloud, source, notes);
    List<Steps> steps =
        IntStream.range(0, 3).parallel().mapToObj(axis -> Steps.choose(cloud, axis, fact)).toList();
    steps.stream()
        .filter(axis -> !axis.exact())
        .mapToDouble(Steps::scale)
        .max()
        .ifPresent(step -> notes.add(Note.info("LAS rounds the positions to steps of " + step)));
    if (source.filter(storage -> new PointFormat(storage.format()).hasWaveform()).isPresent()) {
      notes.add(Note.warning("The LAS has no waveforms; the points' wave fields are extra bytes"));
    }
    List<Vlr> records = new ArrayList<>(Survey.system(cloud, notes));
    source.stream()
        .flatMap(storage -> storage.records().stream())
        .filter(record -> record.id() != Vlr.EXTRA_BYTES)
        .forEach(records::add);
    layout.extraBytes().ifPresent(records::add);
    out.write(header(cloud.count(), source, layout, steps, records));
    for (Vlr record : records) {
      out.write(record.encoded());
    }
    List<Output> outputs = new ArrayList<>(layout.outputs);
    for (int axis = 0; axis < 3; axis++) {
      outputs.add(
          new Output(
              layout
                  .format
                  .fields()
                  .get(axis)
                  .scaled(steps.get(axis).scale(), steps.get(axis).offset()),
              CloudWriter.coordinates(cloud, axis)));
    }
    CloudWriter.writeRecords(outputs, cloud.count(), layout.recordBytes(), out, progress);
    return notes;
  }

  /** It has no date, so that the same cloud gives the same bytes. */
  private static byte[] header(
      int count, Optional<Storage> source, LasLayout layout, List<Steps> steps, List<Vlr> records) {
    boolean extended = layout.format.isExtended();
    // Extra bytes came with 1.4, and other programs look for them only there.
    int minor =
        extended || layout.extraBytes().isPresent()
            ? 4
            : Math.max(2, source.map(Storage::minor).orElse(4));
    int size = LasHeader.bytes(minor);
    int flags = (source.map(Storage::encoding).orElse(0) & KEPT_FLAGS) | (extended ? WKT_FLAG : 0);
    ByteBuffer head =
        Vlr.buffer(size)
            .put(0, LasHeader.MAGIC.getBytes(StandardCharsets.US_ASCII))
            .putShort(4, source.map(Storage::sourceId).orElse(0).shortValue())
            .putShort(6, (short) flags)
            .put(24, new byte[] {1, (byte) minor})
            .put(
                26,
                (source.isPresent() ? "MODIFICATION" : "OTHER").getBytes(StandardCharsets.US_ASCII))
            .put(58, "Stipple".getBytes(StandardCharsets.US_ASCII))
            .putShort(94, (short) size)
            .putInt(96, size + records.stream().mapToInt(record -> record.encoded().length).sum())
            .putInt(100, records.size())
            .put(104, (byte) layout.format.number())
            .putShort(105, (short) layout.recordBytes());
    for (int axis = 0; axis < 3; axis++) {
      head.putDouble(LasHeader.SCALE_AT + 8 * axis, steps.get(axis).scale())
          .putDouble(LasHeader.OFFSET_AT + 8 * axis, steps.get(axis).offset())
          .putDouble(179 + 16 * axis, steps.get(axis).high())
          .putDouble(187 + 16 * axis, steps.get(axis).low());
    }
    // The points of each return, and in place of return 0 all points, as the header has them.
    int[] counts = new int[16];
    IntToDoubleFunction returns = layout.returnNumbers();
    IntStream.range(0, count).forEach(row -> counts[(int) returns.applyAsDouble(row)]++);
    counts[0] = count;
    for (int k = 0; k < counts.length; k++) {
      if (!extended && k <= 5) {
        head.putInt(107 + 4 * k, counts[k]);
      }
      if (minor == 4) {
        head.putLong(247 + 8 * k, counts[k]);
      }
    }
    return head.array();
  }
}
