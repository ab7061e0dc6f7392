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

  final Camera camera;
  final int columns;
  final int rows;
  final int stride;
  private final float[] grey;
  private final int[] colours;

  Sight(Camera view, Picture photo, int size) {
    Camera small = view.limitedTo(size);
    columns = Math.ceilDiv(small.width(), CELL);
    rows = Math.ceilDiv(small.height(), CELL);
    camera = view.resized(CELL * columns, CELL * rows);
    Picture picture = photo.shrunk(camera.width(), camera.height());
    colours = picture.shrunk(columns, rows).rgb();
    stride = camera.width() + 2 * PAD;
    grey = new float[stride * (camera.height() + 2 * PAD)];
    for (int at = 0; at < grey.length; at++) {
      int x = Math.clamp(at % stride - PAD, 0, camera.width() - 1);
      int y = Math.clamp(at / stride - PAD, 0, camera.height() - 1);
      grey[at] =
          (picture.channel(x, y, 0) + picture.channel(x, y, 1) + picture.channel(x, y, 2)) / 765f;
    }
  }

  /** One that has only its cells' colours, and cannot be matched. */
  Sight(Camera camera, Picture cells) {
    this.camera = camera;
    columns = cells.width();
    rows = cells.height();
    stride = 0;
    grey = new float[0];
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
    float x = u + (PAD - 0.5f);
    float y = v + (PAD - 0.5f);
    int left = (int) x;
    int top = (int) y;
    int at = top * stride + left;
    float across = x - left;
    float upper = grey[at] + across * (grey[at + 1] - grey[at]);
    float lower = grey[at + stride] + across * (grey[at + stride + 1] - grey[at + stride]);
    return upper + (y - top) * (lower - upper);
  }
}
