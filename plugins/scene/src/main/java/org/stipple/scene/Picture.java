package org.stipple.scene;

import java.util.stream.IntStream;

/** An sRGB picture, as {@code 0xRRGGBB} for each pixel, row after row from the top. */
public final class Picture {
  /**
   * A pixel of a photo that its mask leaves out. It looks black, and so does every pixel that is
   * made from it.
   */
  public static final int MASKED = 0x01000000;

  private final int width;
  private final int height;
  private final int[] rgb;

  /**
   * Keeps the array, which nobody may change afterwards. Each value's top byte is ignored, but in
   * {@link #MASKED}.
   */
  public Picture(int width, int height, int[] rgb) {
    if (rgb.length != (long) width * height) {
      throw new IllegalArgumentException(
          rgb.length + " pixels do not make " + width + "x" + height);
    }
    this.width = width;
    this.height = height;
    this.rgb = rgb;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** The pixels themselves, not a copy. */
  public int[] rgb() {
    return rgb;
  }

  /** Red (0), green (1) or blue (2) of a pixel, in 0..255. */
  public int channel(int x, int y, int channel) {
    return (rgb[y * width + x] >> (16 - 8 * channel)) & 0xff;
  }

  /**
   * The colour at a place, from the four nearest pixels. Their centres lie at +0.5, and those at
   * the edges reach on.
   */
  public int sample(double u, double v) {
    double x = Math.clamp(u - 0.5, 0, width - 1);
    double y = Math.clamp(v - 0.5, 0, height - 1);
    int at = ((int) y) * width + (int) x;
    int right = x < width - 1 ? 1 : 0;
    int down = y < height - 1 ? width : 0;
    int a = rgb[at];
    int b = rgb[at + right];
    int c = rgb[at + down];
    int d = rgb[at + down + right];
    if (a == MASKED || b == MASKED || c == MASKED || d == MASKED) {
      return MASKED;
    }
    int across = (int) (256 * (x - (int) x) + 0.5);
    int along = (int) (256 * (y - (int) y) + 0.5);
    int colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int upper = ((a >> shift) & 0xff) * (256 - across) + ((b >> shift) & 0xff) * across;
      int lower = ((c >> shift) & 0xff) * (256 - across) + ((d >> shift) & 0xff) * across;
      colour |= ((upper * (256 - along) + lower * along + 0x8000) >> 16) << shift;
    }
    return colour;
  }

  /** A smaller picture, each of whose pixels is the mean of the area that it covers. */
  public Picture shrunk(int newWidth, int newHeight) {
    if (newWidth == width && newHeight == height) {
      return this;
    }
    double sx = (double) width / newWidth;
    double sy = (double) height / newHeight;
    int[] shrunk = new int[newWidth * newHeight];
    IntStream.range(0, newHeight)
        .parallel()
        .forEach(
            y -> {
              for (int x = 0; x < newWidth; x++) {
                shrunk[y * newWidth + x] = mean(x * sx, y * sy, (x + 1) * sx, (y + 1) * sy);
              }
            });
    return new Picture(newWidth, newHeight, shrunk);
  }

  /**
   * The PSNR of another picture against this one, up to 100 dB. One with fewer pixels is enlarged
   * by repeating them.
   */
  public double psnr(Picture other) {
    double error =
        IntStream.range(0, rgb.length)
            .mapToDouble(
                i ->
                    IntStream.range(0, 3)
                        .mapToDouble(
                            channel ->
                                Math.pow(
                                    channel(i % width, i / width, channel)
                                        - other.channel(
                                            i % width * other.width / width,
                                            i / width * other.height / height,
                                            channel),
                                    2))
                        .sum())
            .sum();
    return -10 * Math.log10(Math.max(1e-10, error / (3.0 * 255 * 255 * rgb.length)));
  }

  /** Rounds three channels, each clamped to 0..1, into one pixel. */
  public static int pack(double red, double green, double blue) {
    return (toByte(red) << 16) | (toByte(green) << 8) | toByte(blue);
  }

  private static int toByte(double value) {
    return Math.clamp(Math.round(255 * value), 0, 255);
  }

  private int mean(double left, double top, double right, double bottom) {
    double red = 0;
    double green = 0;
    double blue = 0;
    for (int y = (int) top; y < bottom && y < height; y++) {
      double tall = Math.min(y + 1, bottom) - Math.max(y, top);
      for (int x = (int) left; x < right && x < width; x++) {
        double area = tall * (Math.min(x + 1, right) - Math.max(x, left));
        if (rgb[y * width + x] == MASKED) {
          return MASKED;
        }
        red += area * channel(x, y, 0);
        green += area * channel(x, y, 1);
        blue += area * channel(x, y, 2);
      }
    }
    double full = 255 * (right - left) * (bottom - top);
    return pack(red / full, green / full, blue / full);
  }

  /** A colour that lies a share of the way from one to another. */
  public static int mix(int from, int to, float share) {
    int part = (int) (256 * share);
    int redAndBlue = ((from & 0xff00ff) * (256 - part) + (to & 0xff00ff) * part) >>> 8;
    int green = ((from & 0xff00) * (256 - part) + (to & 0xff00) * part) >>> 8;
    return (redAndBlue & 0xff00ff) | (green & 0xff00);
  }

  /** The mean difference of two colours' channels, in 0..1. */
  public static float difference(int one, int other) {
    return (Math.abs(((one >> 16) & 0xff) - ((other >> 16) & 0xff))
            + Math.abs(((one >> 8) & 0xff) - ((other >> 8) & 0xff))
            + Math.abs((one & 0xff) - (other & 0xff)))
        / 765f;
  }
}
