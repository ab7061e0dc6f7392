package org.stipple.kernels.cpu;

import java.util.Arrays;

/** Three planes of floats, padded on the right and below to whole tiles. It only ever grows. */
final class Image {
  final float[][] planes = new float[3][0];
  int width;
  int height;
  int stride;

  void resize(int nextWidth, int nextHeight) {
    width = nextWidth;
    height = nextHeight;
    stride = Tiles.across(width) * Tiles.SIZE;
    int floats = Math.multiplyExact(stride, Tiles.across(height) * Tiles.SIZE);
    for (int channel = 0; channel < 3; channel++) {
      if (planes[channel].length < floats) {
        planes[channel] = new float[floats];
      }
    }
  }

  /** Zeroes what lies outside the picture. */
  void clearPadding() {
    for (float[] plane : planes) {
      for (int y = 0; y < height; y++) {
        Arrays.fill(plane, y * stride + width, (y + 1) * stride, 0);
      }
      Arrays.fill(plane, height * stride, Tiles.across(height) * Tiles.SIZE * stride, 0);
    }
  }

  /** Zeroes pixels, whose indices count no padding. */
  void clear(int[] pixels) {
    for (int pixel : pixels) {
      int at = pixel + pixel / width * (stride - width);
      for (float[] plane : planes) {
        plane[at] = 0;
      }
    }
  }

  /** A copy of a plane with no padding. */
  float[] crop(int channel) {
    float[] cropped = new float[width * height];
    for (int y = 0; y < height; y++) {
      System.arraycopy(planes[channel], y * stride, cropped, y * width, width);
    }
    return cropped;
  }
}
