package org.stipple.gs.capture;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.stipple.formats.FileErrors;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Pictures;
import org.stipple.scene.Picture;

/** A picture file, and the EXIF orientation, 1 to 8, in which the reconstruction saw it. */
public record Photo(KeptFile file, int orientation) {
  public Photo(Path file, int orientation) {
    this(new KeptFile(file, null), orientation);
  }

  /** The pixels as they are stored, which is how COLMAP and VGGT see them. */
  static Photo stored(Path file) {
    return new Photo(file, 1);
  }

  /** Turned as its EXIF data says, which is how MASt3R sees it. */
  static Photo upright(Path file) {
    return FileErrors.naming(
        file,
        () -> {
          try {
            ExifIFD0Directory exif =
                ImageMetadataReader.readMetadata(file.toFile())
                    .getFirstDirectoryOfType(ExifIFD0Directory.class);
            Integer tag = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
            return tag == null || tag < 1 || tag > 8 ? stored(file) : new Photo(file, tag);
          } catch (ImageProcessingException e) {
            throw new IOException("the picture is cut off or damaged (" + e.getMessage() + ")", e);
          }
        });
  }

  Pictures.Size size() {
    Pictures.Size size = Pictures.size(file);
    return transposed() ? new Pictures.Size(size.height(), size.width()) : size;
  }

  public Picture read() {
    Picture stored = Pictures.read(file);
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

  private boolean transposed() {
    return orientation > 4;
  }
}
