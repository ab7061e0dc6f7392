package org.stipple.gs.splats.formats;

import static org.stipple.gs.splats.formats.Records.unsigned;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.ngengine.webp.decoder.DecodedWebP;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** Decodes the pictures of a SOG, in which each splat is a pixel. One or two are held at a time. */
record SogDecoder(SogMeta meta, SogFiles files, SplatBuilder splats) {
  private static final List<String> ATTRIBUTES = List.of("means", "quats", "scales", "sh0", "shN");

  /** The palette of harmonics has so many entries in a row, and a pixel for each coefficient. */
  private static final int PALETTE_ROW = 64;

  /** In version 3 an opacity is the square of its byte over this, and may pass 1. */
  private static final double OPAQUE = 204;

  static SplatBuilder decode(
      SogMeta meta, SogFiles files, Path source, List<Note> notes, Progress progress)
      throws IOException {
    boolean harmonics = meta.root().hasNonNull("shN");
    long bytes = 0;
    for (String attribute : ATTRIBUTES.subList(0, harmonics ? 5 : 4)) {
      for (String name : names(meta, attribute)) {
        bytes += files.storedBytes(name);
      }
    }
    long count = meta.count();
    // The palette's width gives the degree, and the count must be checked before it is read.
    SplatBuilder splats = SplatBuilder.ofCompressed(count, harmonics ? 3 : 0, bytes);
    if (harmonics) {
      long entries = Math.clamp(count, 1 << 16, 1 << 24);
      int widest = Harmonics.restCount(SplatBuilder.MAX_STORED_DEGREE);
      DecodedWebP palette = files.picture(names(meta, "shN").getFirst(), 0, entries * widest);
      splats = new SplatBuilder(splats.count(), degreeOf(palette));
      new SogDecoder(meta, files, splats).harmonics(palette, progress.part(0, 0.3));
    }
    SogDecoder decoder = new SogDecoder(meta, files, splats);
    decoder.positions(progress.part(0.3, 0.55));
    decoder.rotations(progress.part(0.55, 0.7));
    decoder.lookUp("scales", SplatLayer.SCALE, progress.part(0.7, 0.85));
    decoder.opacities(decoder.lookUp("sh0", SplatLayer.DC, progress.part(0.85, 1)), source, notes);
    if (!meta.root().path("blind").isEmpty()) {
      notes.add(Note.warning(source + ": left out its extra (\"blind\") columns"));
    }
    return splats;
  }

  /** 16 bits, in two pictures, of the signed logarithm of 1 + |x|. */
  private void positions(Progress progress) throws IOException {
    ByteBuffer low = pixels("means", 0);
    ByteBuffer high = pixels("means", 1);
    Column.Builder[] xyz = splats.columns(PointLayer.XYZ);
    Range[] ranges = {meta.range("means", 0), meta.range("means", 1), meta.range("means", 2)};
    each(
        low,
        progress,
        (_, at, row) -> {
          for (int axis = 0; axis < 3; axis++) {
            int step = unsigned(high, at + axis) << 8 | unsigned(low, at + axis);
            double log = ranges[axis].at(step, 65535);
            xyz[axis].set(row, Math.copySign(Math.exp(Math.abs(log)) - 1, log));
          }
        });
  }

  /** The smallest three, with 252 + the other's index in alpha; or in version 3 a turn's vector. */
  private void rotations(Progress progress) throws IOException {
    ByteBuffer pixels = pixels("quats", 0);
    Column.Builder[] wxyz = splats.columns(SplatLayer.ROTATION);
    boolean vectors = meta.version() == 3;
    each(
        pixels,
        progress,
        (_, at, row) -> {
          int r = unsigned(pixels, at);
          int g = unsigned(pixels, at + 1);
          int b = unsigned(pixels, at + 2);
          int largest = unsigned(pixels, at + 3) - 252;
          if (vectors) {
            double steps = Math.sqrt(square(r - 128) + square(g - 128) + square(b - 128));
            double halfAngle = steps / 127 * Math.PI / 2;
            double factor = steps == 0 ? 0 : Math.sin(halfAngle) / steps;
            wxyz[0].set(row, Math.cos(halfAngle));
            for (int k = 0; k < 3; k++) {
              wxyz[k + 1].set(row, factor * (unsigned(pixels, at + k) - 128));
            }
          } else if (largest < 0) {
            wxyz[0].set(row, 1);
          } else {
            SmallestThree.unpack(SmallestThree.of(largest, r, g, b), 255, wxyz, row);
          }
        });
  }

  /** Fills three columns from red, green and blue, and gives the pixels. */
  private ByteBuffer lookUp(String attribute, List<String> names, Progress progress)
      throws IOException {
    ByteBuffer pixels = pixels(attribute, 0);
    Column.Builder[] columns = splats.columns(names);
    double[][] values = {
      meta.values(attribute, 0), meta.values(attribute, 1), meta.values(attribute, 2)
    };
    each(
        pixels,
        progress,
        (_, at, row) -> {
          for (int k = 0; k < 3; k++) {
            columns[k].set(row, values[k][unsigned(pixels, at + k)]);
          }
        });
    return pixels;
  }

  private void opacities(ByteBuffer pixels, Path source, List<Note> notes) throws IOException {
    boolean roots = meta.version() == 3;
    double[] logits =
        meta.version() == 1
            ? meta.values("sh0", 3)
            : IntStream.range(0, 256)
                .mapToDouble(b -> SplatBuilder.logit(roots ? square(b / OPAQUE) : b / 255.0))
                .toArray();
    Column.Builder opacity = splats.column(SplatLayer.OPACITY);
    each(pixels, Progress.NONE, (_, at, row) -> opacity.set(row, logits[unsigned(pixels, at + 3)]));
    if (roots) {
      SplatBuilder.warnOverOpaque(
          splats.count(), row -> unsigned(pixels, 4 * row + 3) / OPAQUE, source, notes);
    }
  }

  /** A splat's label, of 16 bits or in version 3 of 24, is an entry of the palette, or none. */
  private void harmonics(DecodedWebP palette, Progress progress) throws IOException {
    ByteBuffer labels = pixels("shN", 1);
    double[] values = meta.values("shN", 0);
    Column.Builder[] rest = splats.rest();
    int mask = meta.version() == 3 ? 0xffffff : 0xffff;
    long entries =
        Math.min(
            (long) palette.height * PALETTE_ROW,
            meta.root().at("/shN/count").asLong(Long.MAX_VALUE));
    each(
        labels,
        progress,
        (_, at, row) -> {
          int label = Integer.reverseBytes(labels.getInt(at)) & mask;
          int entry = 4 * label * (palette.width / PALETTE_ROW);
          for (int k = 0; label < entries && k < rest.length; k++) {
            rest[k].set(row, values[unsigned(palette.rgba, entry + k + k / 3)]);
          }
        });
  }

  private static int degreeOf(DecodedWebP palette) throws IOException {
    return IntStream.rangeClosed(1, SplatBuilder.MAX_STORED_DEGREE)
        .filter(degree -> palette.width == PALETTE_ROW * Harmonics.restCount(degree))
        .findFirst()
        .orElseThrow(() -> new IOException("the width of its palette fits no degree of harmonics"));
  }

  private static List<String> names(SogMeta meta, String attribute) throws IOException {
    return SogMeta.files(
        meta.root().path(attribute), attribute.equals("means") || attribute.equals("shN") ? 2 : 1);
  }

  private ByteBuffer pixels(String attribute, int index) throws IOException {
    String name = names(meta, attribute).get(index);
    return files.picture(name, splats.count(), 4L * splats.count()).rgba;
  }

  private void each(ByteBuffer pixels, Progress progress, Records.Coder decoder) {
    Records.code(pixels, 0, splats.count(), 4, progress, decoder);
  }

  private static double square(double value) {
    return value * value;
  }
}
