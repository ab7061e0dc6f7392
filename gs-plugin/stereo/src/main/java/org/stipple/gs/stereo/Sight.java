package org.stipple.gs.stereo;

import org.joml.Vector3d;
import org.stipple.scene.Camera;
import org.stipple.scene.Golden;
import org.stipple.scene.Picture;

/** One photo at one size, divided into square cells, each of which gets one depth. */
final class Sight {
  /** A cell's side in pixels. */
  static final int CELL = 3;

  /** The edge pixels are repeated this far, so that a window needs no test for each sample. */
  static final int PAD = 16;

  /** Places in the picture are counted in this many parts of a pixel. */
  static final int FINE = 1 << 16;

  /** The brightness of white, as {@link #brightness} gives it. */
  static final float WHITE = 765f * 256 * 256;

  private static final long HALVES = 0x0000ffff0000ffffL;

  final Camera camera;
  final int columns;
  final int rows;
  final int stride;

  /** The sum of a pixel's channels, with that of the next pixel in the upper half. */
  private final int[] grey;

  private final int[] colours;

  Sight(Camera view, Picture photo, int size) {
    Camera small = view.limitedTo(size);
    columns = Math.ceilDiv(small.width(), CELL);
    rows = Math.ceilDiv(small.height(), CELL);
    camera = view.resized(CELL * columns, CELL * rows);
    Picture picture = photo.shrunk(camera.width(), camera.height());
    colours = picture.shrunk(columns, rows).rgb();
    stride = camera.width() + 2 * PAD;
    grey = new int[stride * (camera.height() + 2 * PAD)];
    for (int at = grey.length - 1, next = 0; at >= 0; at--) {
      int x = Math.clamp(at % stride - PAD, 0, camera.width() - 1);
      int y = Math.clamp(at / stride - PAD, 0, camera.height() - 1);
      int sum = picture.channel(x, y, 0) + picture.channel(x, y, 1) + picture.channel(x, y, 2);
      grey[at] = (next << 16) | sum;
      next = sum;
    }
  }

  /** One that has only its cells' colours, and cannot be matched. */
  Sight(Camera camera, Picture cells) {
    this.camera = camera;
    columns = cells.width();
    rows = cells.height();
    stride = 0;
    grey = new int[0];
    colours = cells.rgb();
  }

  private Sight(Sight other, Camera view) {
    camera = view.resized(other.camera.width(), other.camera.height());
    columns = other.columns;
    rows = other.rows;
    stride = other.stride;
    grey = other.grey;
    colours = other.colours;
  }

  /** The same photo, with a camera that has been adjusted. */
  Sight with(Camera view) {
    return new Sight(this, view);
  }

  int cells() {
    return colours.length;
  }

  /** The cell of a sample. Any number of the first samples lie evenly over the picture. */
  int scattered(int sample) {
    return Golden.place(sample, cells());
  }

  /** The middle of a column or a row of cells, in pixels. */
  static float middle(int index) {
    return CELL * (index + 0.5f);
  }

  /** The point in the world that a place in the picture shows. */
  Vector3d point(float u, float v, float nearness) {
    Vector3d point = camera.ray(u, v).div(nearness);
    return camera.pose().rotation().transformInverse(point.sub(camera.pose().translation()));
  }

  /** The cell at a place, or -1 outside the picture. */
  int cellAt(float u, float v) {
    return u >= 0 && v >= 0 && u < CELL * columns && v < CELL * rows
        ? ((int) v / CELL) * columns + (int) u / CELL
        : -1;
  }

  Picture colours() {
    return new Picture(columns, rows, colours);
  }

  boolean isMasked(int cell) {
    return colours[cell] == Picture.MASKED;
  }

  int colour(int cell) {
    return colours[cell];
  }

  /** Brightness in 0..1, interpolated, at a place less than {@link #PAD} from the picture. */
  float grey(float u, float v) {
    return brightness(fine(u), fine(v)) * (1 / WHITE);
  }

  /** A place, as {@link #brightness} takes it. */
  static int fine(float place) {
    return (int) ((place + (PAD - 0.5f)) * FINE);
  }

  /** Matching is mostly this. It works in integers, on the upper and the lower row at once. */
  int brightness(int x, int y) {
    int at = (y >> 16) * stride + (x >> 16);
    long four = grey[at] | ((long) grey[at + stride] << 32);
    int across = (x >> 8) & 255;
    int down = (y >> 8) & 255;
    long two = (four & HALVES) * (256 - across) + ((four >>> 16) & HALVES) * across;
    return (int) two * (256 - down) + (int) (two >>> 32) * down;
  }
}
