package org.stipple.formats.film;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferInt;
import java.awt.image.WritableRaster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Pictures;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;

/** Draws a picture and writes it, perhaps with its depth. */
public final class Stills {
  private Stills() {}

  /** Fails now, before long work, if such a still could not be written. */
  public static void check(Path target, boolean transparent, Optional<Path> depth) {
    Pictures.checkWritable(target);
    if (transparent && !ends(target, "png")) {
      throw new StippleException(target, "only a .png can be transparent");
    }
    depth.ifPresent(
        file -> {
          if (!ends(file, "png|tiff?")) {
            throw new StippleException(
                file, "cannot write depth in this format; end the name in .tif or .png");
          }
          OutputFile.check(file);
          OutputFile.checkApart(file, Stream.of(target));
        });
  }

  /** Returns what users should know about the files. */
  public static List<Note> write(
      StillRenderer.Studio studio,
      Eye eye,
      Path target,
      boolean transparent,
      Optional<Path> depth,
      Progress progress) {
    check(target, transparent, depth);
    Still still = studio.take(eye, depth.isPresent(), progress.part(0, 0.8));
    progress.advance("Writing", 0.8);
    List<Note> notes = new ArrayList<>();
    depth.ifPresent(file -> notes.addAll(writeDepth(still, file)));
    if (transparent) {
      Pictures.write(image(still.picture(), true), "png", target);
    } else {
      Pictures.write(still.picture(), target);
    }
    return notes;
  }

  /** On black, or with its coverage as alpha. */
  static BufferedImage image(Picture picture, boolean transparent) {
    if (!transparent) {
      return Pictures.toImage(picture);
    }
    BufferedImage image =
        new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_ARGB);
    Arrays.parallelSetAll(
        ((DataBufferInt) image.getRaster().getDataBuffer()).getData(),
        i -> straight(picture.rgb()[i]));
    return image;
  }

  /**
   * A faint splat may be brighter than its alpha allows. That alpha is raised, so that on black the
   * picture is the same.
   */
  private static int straight(int argb) {
    int red = (argb >> 16) & 0xff;
    int green = (argb >> 8) & 0xff;
    int blue = argb & 0xff;
    int alpha = Math.max(Math.max(argb >>> 24, red), Math.max(green, blue));
    return alpha == 0
        ? 0
        : (alpha << 24)
            | Picture.pack((double) red / alpha, (double) green / alpha, (double) blue / alpha);
  }

  private static List<Note> writeDepth(Still still, Path target) {
    Column depth = still.depth().orElseThrow();
    boolean png = ends(target, "png");
    ComponentColorModel grey =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_GRAY),
            false,
            false,
            Transparency.OPAQUE,
            png ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_FLOAT);
    WritableRaster raster =
        grey.createCompatibleWritableRaster(still.picture().width(), still.picture().height());
    double greatest =
        IntStream.range(0, depth.size())
            .mapToDouble(depth::get)
            .filter(value -> value > 0)
            .max()
            .orElse(1);
    for (int i = 0; i < depth.size(); i++) {
      raster
          .getDataBuffer()
          .setElemDouble(
              i,
              png
                  ? (double) Math.clamp(Math.round(0xffff * depth.get(i) / greatest), 0, 0xffff)
                  : depth.get(i));
    }
    Pictures.write(new BufferedImage(grey, raster, false, null), png ? "png" : "tiff", target);
    return png
        ? List.of(
            Note.info(
                String.format(Locale.ROOT, "%s: 65,535 is a depth of %.7g", target, greatest)))
        : List.of();
  }

  static boolean ends(Path file, String extensions) {
    return Formats.nameOf(file).matches("(?is).*\\.(" + extensions + ")");
  }
}
