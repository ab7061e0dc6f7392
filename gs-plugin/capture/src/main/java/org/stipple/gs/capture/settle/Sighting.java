package org.stipple.gs.capture.settle;

import java.util.stream.IntStream;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;

/**
 * Points as rays from one camera, at a depth of 1, to be compared with its photo under any
 * intrinsics.
 */
final class Sighting {
  /** How far beside a point's place the photo is also tried, in parts of its longer side. */
  private static final double[] REACHES = {0.01, 0.03};

  private static final int[][] WAYS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

  /** Two colour errors that are closer than this are a tie. */
  private static final float TIE = 2 / 255f;

  /** Votes are also counted for each run of about so many points. */
  private static final int RUN = 250;

  private static final int NETWORK_SIDE = 512;

  private final float[] rays;
  private final int[] colours;

  Sighting(float[] rays, int[] colours) {
    this.rays = rays;
    this.colours = colours;
  }

  /**
   * The better of the two, since files do not say which holds. The picture may be the photo at any
   * size.
   */
  Agreement with(Camera camera, Picture picture) {
    Agreement plain = exactly(camera, picture);
    Agreement shifted = fromNetwork(camera, picture);
    return shifted.score() > plain.score() ? shifted : plain;
  }

  /**
   * A network's points lie half of its own pixel up and to the left of where they are in the photo.
   */
  Agreement fromNetwork(Camera camera, Picture picture) {
    double half = 0.5 * Math.max(camera.width(), camera.height()) / NETWORK_SIDE;
    return exactly(camera.shifted(half, half), picture);
  }

  private Agreement exactly(Camera full, Picture picture) {
    int width = picture.width();
    int height = picture.height();
    Camera camera = full.resized(width, height);
    int[] photo = picture.rgb();
    boolean grey =
        IntStream.range(0, 100)
            .map(k -> photo[(int) ((long) k * photo.length / 100)])
            .allMatch(rgb -> (rgb & 0xffffff) == (rgb & 0xff) * 0x010101);
    int runs = Math.max(1, colours.length / RUN);
    int[] better = new int[runs];
    int[] worse = new int[runs];
    for (int k = 0; k < colours.length; k++) {
      double u = camera.fx() * rays[2 * k] + camera.cx();
      double v = camera.fy() * rays[2 * k + 1] + camera.cy();
      if (!(u >= 0 && u < width && v >= 0 && v < height)) {
        continue;
      }
      int colour = grey ? brightness(colours[k]) : colours[k];
      float error = Picture.difference(colour, picture.sample(u, v));
      double reach = Math.max(2, REACHES[k % REACHES.length] * Math.max(width, height));
      for (int[] way : WAYS) {
        float beside =
            Picture.difference(colour, picture.sample(u + way[0] * reach, v + way[1] * reach));
        better[k * runs / colours.length] += error < beside - TIE ? 1 : 0;
        worse[k * runs / colours.length] += error > beside + TIE ? 1 : 0;
      }
    }
    return Agreement.of(better, worse);
  }

  private static int brightness(int rgb) {
    double grey = 0.299 * ((rgb >> 16) & 0xff) + 0.587 * ((rgb >> 8) & 0xff) + 0.114 * (rgb & 0xff);
    return (int) Math.round(grey) * 0x010101;
  }
}
