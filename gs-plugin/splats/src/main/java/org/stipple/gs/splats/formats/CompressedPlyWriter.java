package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.Chunks.Triple;
import org.stipple.scene.Column;
import org.stipple.scene.KdTree;
import org.stipple.scene.Parallel;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** Writes a compressed PLY. Splats are put in an order that makes each chunk small in space. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
public final class CompressedPlyWriter implements SplatWriter {
  /** A splat thinner than this looks no different, and would coarsen the sizes of its chunk. */
  private static final double LEAST_LOG_SIZE = -20;

  /** The 256 equal parts of {@link Chunks#HARMONICS}. */
  private static final ByteColumns.Steps HARMONIC_STEPS = new ByteColumns.Steps(32, 128, 0);

  @Override
  public String extension() {
    return "compressed.ply";
  }

  @Override
  public String title() {
    return "Compressed PLY";
  }

  @Override
  public void write(SplatLayer layer, OutputStream out, List<Note> notes, Progress progress)
      throws IOException {
    List<String> comments = new ArrayList<>();
    SplatLayer splats = Precision.aboutZeroOrComment(layer, comments, notes);
    List<String> rest =
        SplatLayer.columnNames(splats.shDegree()).stream()
            .filter(name -> name.startsWith("f_rest_"))
            .toList();
    Losses losses = new Losses(title(), splats, notes);
    losses.columns();
    losses.clamped(rest, Chunks.HARMONICS, "harmonics");
    Antialiasing.comment(losses.sharedMark()).ifPresent(comments::add);

    int[] order = new KdTree(splats).order();
    SplatLayer sorted =
        splats.withTable(splats.table().without(rest.toArray(String[]::new)).gather(order));

    Chunks chunks = new Chunks(order.length);
    int[] positions =
        pack(chunks, Triple.POSITION, sorted.columns(PointLayer.XYZ), progress.part(0, 0.1));
    int[] scales =
        pack(chunks, Triple.SCALE, sorted.columns(SplatLayer.SCALE), progress.part(0.1, 0.2));
    int[] colours =
        pack(chunks, Triple.COLOUR, sorted.columns(SplatLayer.DC), progress.part(0.2, 0.3));
    new Losses(title(), sorted, notes)
        .displaced((axis, row) -> chunks.unpack(Triple.POSITION, axis, row, positions[row]));
    StringBuilder header = new StringBuilder("ply\nformat binary_little_endian 1.0\n");
    comments.forEach(comment -> header.append("comment ").append(comment).append('\n'));
    element(header, "chunk", chunks.count(), "float", Chunks.PROPERTIES);
    element(header, "vertex", order.length, "uint", Chunks.PACKED);
    if (!rest.isEmpty()) {
      element(header, "sh", order.length, "uchar", rest);
    }
    out.write(header.append("end_header\n").toString().getBytes(StandardCharsets.UTF_8));
    Records.write(
        out,
        chunks.count(),
        Float.BYTES * Chunks.PROPERTIES.size(),
        progress.silent(),
        (bytes, at, chunk) -> {
          for (int k = 0; k < chunks.limits().length; k++) {
            bytes.putFloat(at + Float.BYTES * k, chunks.limits()[k][chunk]);
          }
        });
    Column[] rotation = sorted.columns(SplatLayer.ROTATION);
    Column opacity = sorted.table().column(SplatLayer.OPACITY);
    Records.write(
        out,
        order.length,
        Integer.BYTES * Chunks.PACKED.size(),
        progress.part(0.3, 0.5),
        (bytes, at, row) -> {
          int alpha = SplatWriter.opacityByte(opacity.get(row));
          bytes.putInt(at, positions[row]);
          bytes.putInt(at + 4, SmallestThree.pack(rotation, row, Chunks.TURN_STEPS));
          bytes.putInt(at + 8, scales[row]);
          bytes.putInt(at + 12, colours[row] | alpha);
        });
    writeHarmonics(splats.columns(rest), order, out, progress.part(0.5, 1));
  }

  /** Records first and their order second, so that each costs one miss of the cache. */
  private static void writeHarmonics(
      Column[] columns, int[] order, OutputStream out, Progress progress) throws IOException {
    int stride = columns.length;
    Records.Block encoder =
        ByteColumns.encoder(columns, Collections.nCopies(stride, HARMONIC_STEPS));
    byte[][] blocks = new byte[Math.ceilDiv(order.length, Parallel.BLOCK)][];
    Parallel.forBlocks(
        order.length,
        "Writing",
        progress.part(0, 0.5),
        (from, to) -> {
          ByteBuffer block = Records.buffer((to - from) * stride);
          encoder.code(block, 0, stride, from, to - from);
          blocks[from / Parallel.BLOCK] = block.array();
        });
    Records.write(
        out,
        order.length,
        stride,
        progress.part(0.5, 1),
        (bytes, at, row) ->
            bytes.put(
                at,
                blocks[order[row] / Parallel.BLOCK],
                order[row] % Parallel.BLOCK * stride,
                stride));
  }

  /** Also sets the chunks' limits. */
  private static int[] pack(Chunks chunks, Triple triple, Column[] columns, Progress progress) {
    int[] packed = new int[columns[0].size()];
    Parallel.forBlocks(
        packed.length,
        "Writing",
        progress,
        (from, to) -> {
          float[] values = new float[to - from];
          for (int axis = 0; axis < 3; axis++) {
            columns[axis].copyTo(from, values.length, values);
            toStored(triple, values);
            chunks.pack(triple, axis, from, values, packed);
          }
        });
    return packed;
  }

  private static void toStored(Triple triple, float[] values) {
    for (int i = 0; i < values.length && triple != Triple.POSITION; i++) {
      values[i] =
          (float)
              (triple == Triple.SCALE
                  ? Math.max(LEAST_LOG_SIZE, values[i])
                  : Harmonics.toColour(values[i]));
    }
  }

  private static void element(
      StringBuilder header, String name, int count, String type, List<String> properties) {
    header.append("element ").append(name).append(' ').append(count).append('\n');
    properties.forEach(one -> header.append("property " + type + " " + one + "\n"));
  }
}
