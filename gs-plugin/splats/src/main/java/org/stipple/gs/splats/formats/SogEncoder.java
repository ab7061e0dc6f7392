package org.stipple.gs.splats.formats;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Ellipsoids;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Bounds;
import org.stipple.scene.Column;
import org.stipple.scene.KdTree;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** Turns splats into the pictures of a SOG, a pixel each in spatial order, and their legend. */
final class SogEncoder {
  /** A picture that is made only when it is packed. Pixels are {@code 0xAARRGGBB}. */
  record Texture(String name, int width, int height, int used, IntUnaryOperator pixel) {
    BufferedImage image() {
      BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
      int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
      // Repeating the last pixel keeps a picture with no alpha opaque, which packs better.
      Arrays.setAll(pixels, i -> pixel.applyAsInt(Math.min(i, used - 1)));
      return image;
    }
  }

  private static final int OPAQUE = 0xff000000;
  private static final int CODES = 256;
  private static final int STEPS = 65535;
  private static final int ENTRIES_PER_ROW = 64;
  private static final int LEAST_ENTRIES = 4096;
  private static final int SPLATS_PER_ENTRY = 16;

  /** What an invisible splat counts for in the palette, where an opaque one counts 1 more. */
  private static final float FAINTEST = 0.1f;

  /** WebP's longest side is 16,383. */
  private static final int MAX_SIDE = 16380;

  private final SplatLayer splats;
  private final int[] order;
  private final List<Note> notes;
  private final Map<String, Object> meta = new LinkedHashMap<>();
  private final List<Texture> textures = new ArrayList<>();

  SogEncoder(SplatLayer splats, List<Note> notes, Progress progress) throws IOException {
    if (splats.count() == 0 || splats.count() > MAX_SIDE * MAX_SIDE) {
      throw new IOException(
          String.format(Locale.ROOT, "a SOG holds from 1 to %,d splats", MAX_SIDE * MAX_SIDE));
    }
    this.splats = splats;
    this.notes = notes;
    order = new KdTree(splats).order();
    meta.put("version", 2);
    meta.put("asset", Map.of("generator", "Stipple"));
    meta.put("count", splats.count());
    Losses losses = new Losses("SOG", splats, notes);
    losses.columns();
    if (losses.sharedMark() > 0) {
      meta.put("model", "antialiased");
    }
    means(losses);
    coded("scales", SplatLayer.SCALE, _ -> 255);
    quats();
    Column logits = splats.table().column(SplatLayer.OPACITY);
    coded("sh0", SplatLayer.DC, row -> SplatWriter.opacityByte(logits.get(row)));
    if (splats.shDegree() > 0) {
      harmonics(palette(progress));
    }
  }

  Map<String, Object> meta() {
    return meta;
  }

  List<Texture> textures() {
    return textures;
  }

  /** 16 bits between the ends of each axis, after a logarithm that favours what is near 0. */
  private void means(Losses losses) {
    Column[] xyz = splats.columns(PointLayer.XYZ);
    Bounds box = splats.bounds().orElseThrow();
    Range[] ranges = new Range[3];
    char[][] steps = new char[3][splats.count()];
    Arrays.setAll(ranges, k -> new Range(signedLog(box.min().get(k)), signedLog(box.max().get(k))));
    IntStream.range(0, splats.count())
        .parallel()
        .forEach(
            row -> {
              for (int k = 0; k < 3; k++) {
                steps[k][row] = (char) ranges[k].step(signedLog(xyz[k].get(row)), STEPS);
              }
            });
    losses.displaced(
        (k, row) -> {
          double log = ranges[k].at(steps[k][row], STEPS);
          return Math.copySign(Math.expm1(Math.abs(log)), log);
        });
    Map<String, Object> means =
        part(
            "means",
            texture("means_l", row -> rgb(steps[0][row], steps[1][row], steps[2][row])),
            texture(
                "means_u", row -> rgb(steps[0][row] >> 8, steps[1][row] >> 8, steps[2][row] >> 8)));
    means.put("mins", Arrays.stream(ranges).map(Range::low).toList());
    means.put("maxs", Arrays.stream(ranges).map(Range::high).toList());
  }

  private void quats() {
    Column[] wxyz = splats.columns(SplatLayer.ROTATION);
    IntUnaryOperator pixel =
        row -> {
          int packed = SmallestThree.pack(wxyz, row, 255);
          return withAlpha(
              rgb(
                  SmallestThree.field(packed, 0),
                  SmallestThree.field(packed, 1),
                  SmallestThree.field(packed, 2)),
              252 + (packed >>> 30));
        };
    var _ = part("quats", texture("quats", pixel));
  }

  /** Three columns that share a codebook. */
  private void coded(String name, List<String> names, IntUnaryOperator alpha) {
    Column[] columns = splats.columns(names);
    Codebook book = new Codebook(List.of(columns), CODES);
    IntUnaryOperator pixel =
        row ->
            withAlpha(
                rgb(
                    book.code(columns[0].getFloat(row)),
                    book.code(columns[1].getFloat(row)),
                    book.code(columns[2].getFloat(row))),
                alpha.applyAsInt(row));
    part(name, texture(name, pixel)).put("codebook", book.padded(CODES));
  }

  /** Splats that are few, or that already share their harmonics, keep them. */
  private SharedHarmonics palette(Progress progress) {
    int count = splats.count();
    return SharedHarmonics.exact(splats, Math.clamp(count / 2, LEAST_ENTRIES, SharedHarmonics.MOST))
        .orElseGet(
            () -> {
              int size = Math.clamp(count / SPLATS_PER_ENTRY, LEAST_ENTRIES, SharedHarmonics.MOST);
              notes.add(
                  Note.info(
                      String.format(
                          Locale.ROOT, "In SOG the splats share %,d sets of harmonics.", size)));
              Ellipsoids shapes = new Ellipsoids(splats);
              float[] weights = new float[count];
              for (int row = 0; row < count; row++) {
                weights[row] = FAINTEST + shapes.opacity(row);
              }
              return SharedHarmonics.fit(splats, weights, size, progress);
            });
  }

  private void harmonics(SharedHarmonics palette) {
    float[] values = palette.entries();
    int[] labels = palette.labels();
    int each = Harmonics.restCount(splats.shDegree());
    int entries = values.length / (3 * each);
    Codebook book = new Codebook(List.of(Column.of(values)), CODES);
    Map<String, Object> rest =
        part(
            "shN",
            new Texture(
                "shN_centroids.webp",
                ENTRIES_PER_ROW * each,
                Math.ceilDiv(entries, ENTRIES_PER_ROW),
                entries * each,
                i ->
                    rgb(
                        book.code(values[3 * i]),
                        book.code(values[3 * i + 1]),
                        book.code(values[3 * i + 2]))),
            texture("shN_labels", row -> rgb(labels[row], labels[row] >> 8, 0)));
    rest.put("count", entries);
    rest.put("bands", splats.shDegree());
    rest.put("codebook", book.padded(CODES));
  }

  /** Adds pictures, and returns their part of the legend. */
  private Map<String, Object> part(String name, Texture... files) {
    Map<String, Object> part = new LinkedHashMap<>();
    part.put("files", Arrays.stream(files).map(Texture::name).toList());
    textures.addAll(List.of(files));
    meta.put(name, part);
    return part;
  }

  /** Nearly square, with sides that are multiples of 4. */
  private Texture texture(String name, IntUnaryOperator ofRow) {
    int width = 4 * (int) Math.ceil(Math.sqrt(order.length) / 4);
    int height = 4 * Math.ceilDiv(order.length, 4 * width);
    return new Texture(
        name + ".webp", width, height, order.length, i -> ofRow.applyAsInt(order[i]));
  }

  private static int rgb(int red, int green, int blue) {
    return OPAQUE | (red & 0xff) << 16 | (green & 0xff) << 8 | (blue & 0xff);
  }

  private static int withAlpha(int pixel, int alpha) {
    return alpha << 24 | (pixel & ~OPAQUE);
  }

  private static double signedLog(double value) {
    return Math.copySign(StrictMath.log1p(Math.abs(value)), value);
  }
}
