package org.stipple.formats;

import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;

/**
 * Reads and writes picture files. Pixels come as they are stored, with transparency flattened on
 * black except in textures.
 */
public final class Pictures {
  private static final int MAX_TEXTURE_SIDE = 1 << 14;
  private static final float JPEG_QUALITY = 0.97f;
  private static final long MAX_PIXELS = 1L << 28;

  /** A picture's size in pixels. */
  public record Size(int width, int height) {
    public long pixels() {
      return (long) width * height;
    }

    @Override
    public String toString() {
      return width + "x" + height;
    }
  }

  private interface Decoder<T> {
    T decode(ImageReader reader) throws IOException;
  }

  private Pictures() {}

  /** Reads only the header. */
  public static Size size(KeptFile file) {
    return decode(file, Pictures::size);
  }

  public static Picture read(Path file) {
    return read(new KeptFile(file, null));
  }

  public static Picture read(KeptFile file) {
    return read(file, 1);
  }

  /**
   * Only every so many of its rows and columns, each from the middle of those that it stands for.
   */
  public static Picture read(KeptFile file, int step) {
    return picture(decode(file, reader -> whole(reader, step)), false);
  }

  /**
   * Keeps the opacity, in each pixel's top byte, and does not multiply the colours by it. One with
   * more than so many pixels is refused as a decompression bomb.
   */
  public static Picture texture(byte[] content, long mostPixels) throws IOException {
    return picture(
        decode(
            new MemoryCacheImageInputStream(new ByteArrayInputStream(content)),
            reader -> {
              if (Math.max(reader.getWidth(0), reader.getHeight(0)) > MAX_TEXTURE_SIDE) {
                throw new IOException("it is larger than the limit of 16,384 pixels a side");
              }
              if (size(reader).pixels() > mostPixels) {
                throw new IOException(
                    "it is a decompression bomb: "
                        + size(reader)
                        + " in "
                        + content.length
                        + " bytes");
              }
              return whole(reader, 1);
            }),
        true);
  }

  /** Fails now, before long work, if {@link #write} could not write there. */
  public static void checkWritable(Path target) {
    formatOf(target);
    OutputFile.check(target);
  }

  /** The extension picks the format. */
  public static void write(Picture picture, Path target) {
    write(toImage(picture), formatOf(target), target);
  }

  /** A picture as a PNG that lies only in memory. */
  public static KeptFile kept(Picture picture, Path name) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    return FileErrors.naming(
        name,
        () -> {
          encode(toImage(picture), "png", bytes);
          return new KeptFile(name, Column.of(bytes.toByteArray()));
        });
  }

  /** The format is one of ImageIO's names. */
  public static void write(BufferedImage image, String format, Path target) {
    OutputFile.write(target, out -> encode(image, format, out));
  }

  public static void encode(BufferedImage image, String format, OutputStream out)
      throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    if (format.startsWith("jp")) {
      settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      settings.setCompressionQuality(JPEG_QUALITY);
    }
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      writer.setOutput(stream);
      writer.write(null, new IIOImage(image, null, null), settings);
    } finally {
      writer.dispose();
    }
  }

  public static BufferedImage toImage(Picture picture) {
    BufferedImage image =
        new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_RGB);
    System.arraycopy(picture.rgb(), 0, pixels(image), 0, picture.rgb().length);
    return image;
  }

  /** The JPEG reader only warns of a file that ends early, and makes up the rest in grey. */
  private static BufferedImage whole(ImageReader reader, int step) throws IOException {
    Size size = size(reader);
    ImageReadParam thinning = reader.getDefaultReadParam();
    thinning.setSourceSubsampling(
        step, step, Math.min(step, size.width) / 2, Math.min(step, size.height) / 2);
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener(
        (_, warning) -> warnings.add(warning.toLowerCase(Locale.ROOT)));
    BufferedImage image = reader.read(0, thinning);
    if (warnings.stream().anyMatch(warning -> warning.contains("premature end"))) {
      throw new EOFException();
    }
    return image;
  }

  private static Picture picture(BufferedImage stored, boolean keepOpacity) {
    if (stored.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
      return grey(stored, keepOpacity);
    }
    BufferedImage image =
        new BufferedImage(
            stored.getWidth(),
            stored.getHeight(),
            keepOpacity ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setComposite(keepOpacity ? AlphaComposite.Src : AlphaComposite.SrcOver);
    graphics.drawImage(stored, 0, 0, null);
    graphics.dispose();
    return new Picture(image.getWidth(), image.getHeight(), pixels(image));
  }

  /** Java takes grey to be linear light and would brighten it, but files hold sRGB values. */
  private static Picture grey(BufferedImage stored, boolean keepOpacity) {
    int width = stored.getWidth();
    double full = Math.pow(2, stored.getColorModel().getComponentSize(0)) - 1;
    double[] samples = new double[stored.getRaster().getNumBands()];
    int[] rgb = new int[width * stored.getHeight()];
    Arrays.setAll(
        rgb,
        i -> {
          stored.getRaster().getPixel(i % width, i / width, samples);
          double opacity = samples.length > 1 ? samples[1] / full : 1;
          double value = samples[0] / full * (keepOpacity ? 1 : opacity);
          return Picture.pack(value, value, value)
              | (keepOpacity ? (int) Math.round(255 * opacity) << 24 : 0);
        });
    return new Picture(width, stored.getHeight(), rgb);
  }

  private static String formatOf(Path target) {
    String name = Formats.nameOf(target).toLowerCase(Locale.ROOT);
    return Stream.of("png", "jpg", "jpeg")
        .filter(extension -> name.endsWith("." + extension))
        .findFirst()
        .orElseThrow(
            () ->
                new StippleException(
                    target, "cannot write this format; end the name in .png or .jpg"));
  }

  private static int[] pixels(BufferedImage image) {
    return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }

  private static Size size(ImageReader reader) throws IOException {
    Size size = new Size(reader.getWidth(0), reader.getHeight(0));
    if (size.pixels() > MAX_PIXELS) {
      throw new IOException("it is " + size + ", which is over the limit of 268 million pixels");
    }
    return size;
  }

  private static <T> T decode(KeptFile file, Decoder<T> decoder) {
    Column bytes = file.kept().orElse(null);
    return FileErrors.naming(
        file.path(),
        () ->
            decode(
                bytes == null
                    ? new FileImageInputStream(file.path().toFile())
                    : new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes.toBytes())),
                decoder));
  }

  private static <T> T decode(ImageInputStream stream, Decoder<T> decoder) throws IOException {
    try (stream) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        throw new IOException("not a JPEG, PNG, TIFF or BMP picture");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(stream, true, true);
        return decoder.decode(reader);
      } catch (IIOException | RuntimeException e) {
        throw new IOException("the picture is cut off or damaged (" + e.getMessage() + ")", e);
      } finally {
        reader.dispose();
      }
    }
  }
}
