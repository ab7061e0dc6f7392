package org.stipple.viewport;

import java.awt.image.BufferedImage;
import org.stipple.scene.Picture;

/** Pictures as Swing draws them. */
public final class Images {
  private Images() {}

  public static BufferedImage opaque(Picture picture) {
    return of(picture, BufferedImage.TYPE_INT_RGB);
  }

  static BufferedImage premultiplied(Picture picture) {
    return of(picture, BufferedImage.TYPE_INT_ARGB_PRE);
  }

  private static BufferedImage of(Picture picture, int type) {
    BufferedImage image = new BufferedImage(picture.width(), picture.height(), type);
    image.getRaster().setDataElements(0, 0, picture.width(), picture.height(), picture.rgb());
    return image;
  }
}
