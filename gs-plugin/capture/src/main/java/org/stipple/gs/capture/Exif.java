package org.stipple.gs.capture;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifSubIFDDirectory;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Optional;
import org.stipple.formats.FileErrors;
import org.stipple.formats.KeptFile;
import org.stipple.scene.Column;

/**
 * What a photo says of how it was taken.
 *
 * @param orientation 1 to 8
 * @param camera text that is the same for photos from one device at one zoom
 * @param focal35 the focal length that would give its view on 35 mm film, in mm, or 0
 */
public record Exif(int orientation, String camera, int focal35) {
  private static final Exif NONE = new Exif(1, "", 0);

  /** Data that cannot be read counts as none. */
  public static Exif of(KeptFile file) {
    return FileErrors.naming(
        file.path(),
        () -> {
          Column bytes = file.kept().orElse(null);
          try (InputStream in =
              bytes == null
                  ? Files.newInputStream(file.path())
                  : new ByteArrayInputStream(bytes.toBytes())) {
            return of(ImageMetadataReader.readMetadata(in));
          } catch (ImageProcessingException | EOFException _) {
            return NONE;
          }
        });
  }

  private static Exif of(Metadata all) {
    Optional<ExifIFD0Directory> main =
        Optional.ofNullable(all.getFirstDirectoryOfType(ExifIFD0Directory.class));
    Optional<ExifSubIFDDirectory> shot =
        Optional.ofNullable(all.getFirstDirectoryOfType(ExifSubIFDDirectory.class));
    return new Exif(
        main.map(tags -> tags.getInteger(ExifDirectoryBase.TAG_ORIENTATION))
            .filter(tag -> tag >= 1 && tag <= 8)
            .orElse(1),
        main.map(tags -> tags.getString(ExifDirectoryBase.TAG_MODEL)).orElse("")
            + shot.map(tags -> tags.getString(ExifDirectoryBase.TAG_FOCAL_LENGTH)).orElse(""),
        shot.map(tags -> tags.getInteger(ExifDirectoryBase.TAG_35MM_FILM_EQUIV_FOCAL_LENGTH))
            .orElse(0));
  }
}
