package org.stipple.gs.capture.layout;

import java.util.List;
import org.stipple.formats.Pictures;
import org.stipple.scene.Camera;

/** How a tool made its picture of a photo of another shape. */
public enum Sizing {
  /** DUSt3R and MASt3R scale it, and cut what is over whole patches from both sides. */
  CROP("scaled and cut to its middle"),
  /** VGGT stretches the height to whole patches, and cuts a tall one to a square. */
  PATCHES("stretched to whole patches"),
  STRETCH("stretched"),
  PAD("scaled and padded");

  private static final int PATCH = 14;

  /** Finishes the sentence "The photo was ...". */
  public final String words;

  Sizing(String words) {
    this.words = words;
  }

  /** The ways in which a camera's picture may have come from a photo, the likeliest first. */
  public static List<Sizing> of(Camera camera, Pictures.Size photo) {
    if (isSameShape(camera, photo, 1.5)) {
      return List.of(STRETCH);
    }
    return camera.width() % PATCH == 0 && camera.height() % PATCH == 0 && camera.width() % 16 != 0
        ? List.of(PATCHES, STRETCH, CROP, PAD)
        : List.of(CROP, STRETCH, PAD);
  }

  /** Whether the shapes differ by no more than so many pixels of the shortest side. */
  public static boolean isSameShape(Camera camera, Pictures.Size photo, double pixels) {
    double stretch = (double) photo.width() * camera.height() / photo.height() / camera.width();
    return Math.abs(stretch - 1)
        <= pixels
            / Math.min(
                Math.min(photo.width(), photo.height()), Math.min(camera.width(), camera.height()));
  }

  /** The camera of the whole photo. */
  public Camera apply(Camera camera, Pictures.Size photo) {
    double across = (double) camera.width() / photo.width();
    double down = (double) camera.height() / photo.height();
    double scale = this == PAD ? Math.min(across, down) : Math.max(across, down);
    int width =
        this == CROP || this == PAD
            ? (int) Math.max(1, Math.rint(photo.width() * scale))
            : camera.width();
    int height =
        switch (this) {
          case CROP, PAD -> (int) Math.max(1, Math.rint(photo.height() * scale));
          case PATCHES -> PATCH * (int) Math.max(1, Math.rint(photo.height() * across / PATCH));
          case STRETCH -> camera.height();
        };
    return camera
        .framed(
            width,
            height,
            Math.floorDiv(camera.width(), 2) - Math.floorDiv(width, 2),
            Math.floorDiv(camera.height(), 2) - Math.floorDiv(height, 2))
        .resized(photo.width(), photo.height());
  }
}
