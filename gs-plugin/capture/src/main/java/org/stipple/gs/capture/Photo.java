package org.stipple.gs.capture;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Pictures;
import org.stipple.formats.project.Added;
import org.stipple.scene.Picture;

/**
 * A picture file, and what makes it the picture that its pinhole camera saw.
 *
 * @param orientation as in EXIF, 1 to 8
 * @param mask a picture of any size that is dark where the photo is to be ignored
 */
public record Photo(
    KeptFile file,
    int orientation,
    @Added @Nullable Undistortion undistortion,
    @Added @Nullable Photo mask) {
  public Photo(KeptFile file, int orientation) {
    this(file, orientation, null, null);
  }

  public Photo(Path file, int orientation) {
    this(new KeptFile(file, null), orientation);
  }

  /** Turned as its EXIF data says, if it has any that can be read. */
  public static Photo upright(KeptFile file) {
    return new Photo(file, Exif.of(file).orientation());
  }

  /** Whether the file, once it is turned, is all there is to it. */
  public boolean isPlain() {
    return undistortion == null && mask == null;
  }

  /** Takes in the files' bytes, so that nothing that becomes of the files matters. */
  public void keep() {
    var _ = file.keep();
    if (mask != null) {
      mask.keep();
    }
  }

  /** Pixels that the mask leaves out are {@link Picture#MASKED}. */
  public Picture read() {
    return from(Pictures.read(file));
  }

  /** The same from the file's pixels, which may have been thinned. */
  public Picture from(Picture stored) {
    Picture turned = turned(stored);
    Picture masked = mask == null ? turned : masked(turned, mask.read());
    return undistortion == null ? masked : undistortion.apply(masked);
  }

  /** The size of the picture, given that of the file's. */
  public Pictures.Size turned(Pictures.Size stored) {
    return transposed() ? new Pictures.Size(stored.height(), stored.width()) : stored;
  }

  private Picture turned(Picture stored) {
    if (orientation == 1) {
      return stored;
    }
    boolean mirrorX = Set.of(2, 3, 7, 8).contains(orientation);
    boolean mirrorY = Set.of(3, 4, 6, 7).contains(orientation);
    int width = transposed() ? stored.height() : stored.width();
    int[] turned = new int[stored.rgb().length];
    Arrays.setAll(
        turned,
        i -> {
          int x = transposed() ? i / width : i % width;
          int y = transposed() ? i % width : i / width;
          return stored
              .rgb()[
              (mirrorY ? stored.height() - 1 - y : y) * stored.width()
                  + (mirrorX ? stored.width() - 1 - x : x)];
        });
    return new Picture(width, turned.length / width, turned);
  }

  /** Masks come as 0 and 1, as 0 and 255, and as JPEGs, so dark is under half of the brightest. */
  private static Picture masked(Picture photo, Picture mask) {
    int[] levels =
        Arrays.stream(mask.rgb())
            .map(rgb -> Math.max((rgb >> 16) & 0xff, Math.max((rgb >> 8) & 0xff, rgb & 0xff)))
            .toArray();
    int half = Arrays.stream(levels).max().orElseThrow() / 2;
    int[] rgb = new int[photo.rgb().length];
    Arrays.setAll(
        rgb,
        i -> {
          int x = (int) ((i % photo.width() + 0.5) * mask.width() / photo.width());
          int y = (int) ((Math.floorDiv(i, photo.width()) + 0.5) * mask.height() / photo.height());
          return levels[y * mask.width() + x] > half ? photo.rgb()[i] : Picture.MASKED;
        });
    return new Picture(photo.width(), photo.height(), rgb);
  }

  private boolean transposed() {
    return orientation > 4;
  }
}
