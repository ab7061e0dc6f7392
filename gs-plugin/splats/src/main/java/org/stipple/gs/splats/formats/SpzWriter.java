package org.stipple.gs.splats.formats;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Setting;

/** Writes SPZ, in its own axes. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
public record SpzWriter(Options options) implements SplatWriter {
  /** What users may choose. */
  public record Options(
      @Setting(
              value = "SPZ's version. Most viewers open 3, the oldest only 2, and the newest 4.",
              min = 2,
              max = 4)
          int spzVersion,
      @Setting(value = "Bits for each harmonic of degree 1 in an SPZ.", min = 1, max = 8)
          int spzSh1Bits,
      @Setting(value = "Bits for each higher harmonic in an SPZ.", min = 1, max = 8)
          int spzShRestBits) {
    public static final Options DEFAULT = new Options(3, 5, 4);
  }

  private static final int USUAL_FRACTION = 12;

  /** Readers shift an int by it. */
  private static final int MAX_FRACTION = 30;

  private static final int MAX_FIXED = (1 << 23) - 1;

  public SpzWriter() {
    this(Options.DEFAULT);
  }

  @Override
  public String extension() {
    return "spz";
  }

  @Override
  public Optional<Record> settings() {
    return Optional.of(options);
  }

  @Override
  public LayerWriter with(Record settings) {
    return new SpzWriter((Options) settings);
  }

  @Override
  public void write(SplatLayer layer, OutputStream out, List<Note> notes, Progress progress)
      throws IOException {
    SplatLayer splats = Precision.aboutZero(layer);
    Losses losses = new Losses(title(), splats, notes);
    SpzHeader header =
        new SpzHeader(
            options.spzVersion,
            splats.count(),
            splats.shDegree(),
            fractionalBits(splats, notes),
            losses.sharedMark() > 0 ? SpzHeader.ANTIALIASED : 0);
    losses.columns();
    losses.clamped(SplatLayer.DC, SpzHeader.COLOURS, "colour");
    losses.clamped(SplatBuilder.restNames(splats.shDegree()), new Range(-1, 1), "harmonics");
    // Only a splat that is too small every way looks different.
    IntToDoubleFunction logSize = Precision.logSizes(splats);
    losses.some(
        IntStream.range(0, splats.count())
            .mapToDouble(logSize)
            .filter(size -> size < SpzHeader.LOG_SIZES.low() || size > SpzHeader.LOG_SIZES.high())
            .count(),
        "clamps the size");
    SpzEncoder encoder = new SpzEncoder(header, options, splats);
    if (header.version() < 4) {
      ParallelGzip gzip = new ParallelGzip(out);
      gzip.write(header.bytes());
      for (int attribute = 0; attribute < header.streams(); attribute++) {
        encoder.write(attribute, gzip, progress);
      }
      gzip.finish();
    } else {
      writeZstd(header, encoder, out, progress);
    }
  }

  /** The table of the streams' sizes comes before them, so they wait in memory. */
  private static void writeZstd(
      SpzHeader header, SpzEncoder encoder, OutputStream out, Progress progress)
      throws IOException {
    ByteBuffer start = Records.buffer(SpzHeader.PLAIN_BYTES + 2 * Long.BYTES * header.streams());
    start.put(header.bytes()).putInt(SpzHeader.PLAIN_BYTES).position(SpzHeader.PLAIN_BYTES);
    List<ByteArrayOutputStream> streams = new ArrayList<>();
    for (int attribute = 0; attribute < header.streams(); attribute++) {
      streams.add(new ByteArrayOutputStream());
      try (OutputStream zstd = new ZstdOutputStreamNoFinalizer(streams.getLast())) {
        encoder.write(attribute, zstd, progress);
      }
      start.putLong(streams.getLast().size()).putLong(header.count() * header.strides()[attribute]);
    }
    out.write(start.array());
    for (ByteArrayOutputStream stream : streams) {
      stream.writeTo(out);
    }
  }

  /**
   * The usual 12, or as many as give 16 steps to a typical splat's size; but no more than let the
   * farthest splat fit into 24 bits.
   */
  private static int fractionalBits(SplatLayer splats, List<Note> notes) throws IOException {
    double reach =
        splats
            .bounds()
            .map(box -> box.max().max(box.min().negate(new Vector3d()), new Vector3d()))
            .map(corner -> corner.get(corner.maxComponent()))
            .orElse(0.0);
    double size = Precision.typicalSize(splats);
    int wanted = Math.clamp(4L - Math.getExponent(size), USUAL_FRACTION, MAX_FRACTION);
    int bits = Math.min(wanted, Math.getExponent(MAX_FIXED / reach));
    double step = Math.scalb(1.0, -bits);
    if (bits < 0 || (bits < USUAL_FRACTION && step > size)) {
      throw new IOException(Precision.tooFar(reach));
    }
    if (bits < wanted && step > size / 4) {
      notes.add(
          Note.warning(
              String.format(
                  Locale.ROOT,
                  "To reach %.4g units from the origin, SPZ has positions in steps of %.2g, which is coarse for splats of about %.2g.",
                  reach,
                  step,
                  size)));
    }
    return bits;
  }
}
