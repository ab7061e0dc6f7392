package org.stipple.gs.splats.formats;

import static org.stipple.gs.splats.formats.Records.unsigned;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/**
 * The .splat file. It has no header, only records: floats of position and of size, and bytes of
 * colour, opacity and rotation, w first.
 */
public final class DotSplat implements LayerReader, SplatWriter {
  private static final int SIZE = 12;
  private static final int COLOUR = 24;
  private static final int ROTATION = 28;
  private static final int RECORD = 32;

  /** Darker than black is drawn as black anyway. */
  private static final Range COLOURS =
      new Range(-Float.MAX_VALUE, Harmonics.fromColour(255.5 / 255));

  private static final Range LOG_SIZES = new Range(-Float.MAX_VALUE, 88);

  @Override
  public String description() {
    return ".splat";
  }

  @Override
  public Match match(Path source, String head) {
    return !head.isEmpty() && Names.endsIn(source, extension()) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    try (BinaryInput in = new BinaryInput(source)) {
      if (in.remaining() % RECORD != 0) {
        throw new IOException("the file is cut off, or no .splat: its size is no multiple of 32");
      }
      SplatBuilder splats = new SplatBuilder(in.checkedCount(in.remaining() / RECORD, RECORD), 0);
      Column.Builder[] xyz = splats.columns(PointLayer.XYZ);
      Column.Builder[] scale = splats.columns(SplatLayer.SCALE);
      Column.Builder[] rotation = splats.columns(SplatLayer.ROTATION);
      Records.Coder colour = colours(splats);
      LongAdder negative = new LongAdder();
      Records.read(
          in::read,
          splats.count(),
          RECORD,
          progress,
          (bytes, at, row) -> {
            for (int axis = 0; axis < 3; axis++) {
              float size = bytes.getFloat(at + SIZE + 4 * axis);
              xyz[axis].set(row, bytes.getFloat(at + 4 * axis));
              scale[axis].set(row, SplatBuilder.logScale(size));
              if (size < 0) {
                negative.increment();
              }
            }
            colour.code(bytes, at + COLOUR, row);
            for (int k = 0; k < 4; k++) {
              rotation[k].set(row, (unsigned(bytes, at + ROTATION + k) - 128) / 128.0);
            }
          });
      if (negative.sum() > splats.count()) {
        throw new IOException("not a .splat file: many of its sizes would be negative");
      }
      List<Note> notes = new ArrayList<>();
      return Imported.of(source, splats.build(source, notes), notes);
    }
  }

  /** Decodes four bytes: red, green, blue and opacity. */
  static Records.Coder colours(SplatBuilder splats) {
    Column.Builder[] dc = splats.columns(SplatLayer.DC);
    Column.Builder opacity = splats.column(SplatLayer.OPACITY);
    return (bytes, at, row) -> {
      for (int channel = 0; channel < 3; channel++) {
        dc[channel].set(row, Harmonics.fromColour(unsigned(bytes, at + channel) / 255.0));
      }
      opacity.set(row, SplatBuilder.logitOfByte(unsigned(bytes, at + 3)));
    };
  }

  @Override
  public String extension() {
    return "splat";
  }

  @Override
  public String title() {
    return ".splat";
  }

  @Override
  public void write(SplatLayer layer, OutputStream out, List<Note> notes, Progress progress)
      throws IOException {
    if (layer.count() == 0) {
      throw new IOException("not written, because a .splat with no splats is an empty file");
    }
    SplatLayer splats = Precision.aboutZero(layer);
    Losses losses = new Losses("A .splat", splats, notes);
    losses.harmonics();
    losses.columns();
    losses.mark();
    losses.clamped(SplatLayer.DC, COLOURS, "brighter than white colour");
    losses.clamped(SplatLayer.SCALE, LOG_SIZES, "size");
    Column[] xyz = splats.columns(PointLayer.XYZ);
    Column[] scale = splats.columns(SplatLayer.SCALE);
    Column[] dc = splats.columns(SplatLayer.DC);
    Column[] rotation = splats.columns(SplatLayer.ROTATION);
    Column opacity = splats.table().column(SplatLayer.OPACITY);
    Records.write(
        out,
        splats.count(),
        RECORD,
        progress,
        (bytes, at, row) -> {
          for (int k = 0; k < 3; k++) {
            double size = Math.exp(Math.min(scale[k].get(row), LOG_SIZES.high()));
            bytes.putFloat(at + 4 * k, xyz[k].getFloat(row));
            bytes.putFloat(at + SIZE + 4 * k, (float) size);
            bytes.put(
                at + COLOUR + k, (byte) Range.UNIT.step(Harmonics.toColour(dc[k].get(row)), 255));
          }
          bytes.put(at + COLOUR + 3, (byte) SplatWriter.opacityByte(opacity.get(row)));
          putRotation(rotation, row, bytes, at + ROTATION);
        });
  }

  private static void putRotation(Column[] rotation, int row, ByteBuffer bytes, int at) {
    double length = SmallestThree.length(rotation, row);
    for (int k = 0; k < 4; k++) {
      double unit = length > 0 ? rotation[k].get(row) / length : k == 0 ? 1 : 0;
      bytes.put(at + k, (byte) Math.min(255, Math.round(128 + 128 * unit)));
    }
  }
}
