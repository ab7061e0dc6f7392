package org.stipple.gs.reconstruct;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.KeptFile;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Exif;
import org.stipple.gs.capture.Photo;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * A photo's upright copy in the working folder. Tools differ in whether they turn a photo as its
 * EXIF data says, so none is given one that needs turning.
 *
 * @param name the user's name for it, which it has in the capture
 * @param alias its name in the working folder, a number, which every tool can take
 */
record Shot(String name, String alias, Lens lens) {
  /**
   * Photos that agree in this share one camera's intrinsics.
   *
   * @param camera the device and its zoom, where the photo names them
   * @param focal in pixels, or 0 if the photo does not say
   */
  record Lens(Pictures.Size size, String camera, double focal) {}

  /** Reads each photo to its end, so that a damaged one is found before any tool runs. */
  static List<Shot> copy(List<Path> photos, Path folder, Progress progress) {
    Set<String> taken = new HashSet<>();
    List<String> stems = photos.stream().map(photo -> unique(photo, taken)).toList();
    AtomicInteger done = new AtomicInteger();
    return IntStream.range(0, photos.size())
        .parallel()
        .mapToObj(
            i -> {
              progress.advance(
                  "Reading the photos", (double) done.getAndIncrement() / photos.size());
              return copy(
                  photos.get(i), stems.get(i), String.format(Locale.ROOT, "%05d", i + 1), folder);
            })
        .toList();
  }

  /** A JPEG or PNG that is upright keeps its bytes. */
  private static Shot copy(Path photo, String stem, String number, Path folder) {
    Exif exif;
    Pictures.Size size;
    String head;
    Picture upright = null;
    try {
      KeptFile file = new KeptFile(photo, null);
      head = FileErrors.naming(photo, () -> Formats.head(photo));
      size = Pictures.size(file);
      exif = Exif.of(file);
      if (exif.orientation() == 1 && (isJpeg(head) || head.startsWith("PNG", 1))) {
        var _ = Pictures.read(file, 8);
      } else {
        upright = new Photo(photo, exif.orientation()).read();
        size = new Pictures.Size(upright.width(), upright.height());
      }
    } catch (StippleException e) {
      throw new StippleException(
          e.getMessage() + ". Replace this photo or leave it out, and try again", e);
    }
    Path copy = folder.resolve(number + (isJpeg(head) ? ".jpg" : ".png"));
    write(photo, upright, copy);
    String extension = Formats.nameOf(photo).substring(Source.stem(photo).length());
    boolean fits = extension.matches(isJpeg(head) ? "(?i)\\.jpe?g" : "(?i)\\.png");
    return new Shot(
        stem + (fits ? extension : Formats.nameOf(copy).substring(number.length())),
        Formats.nameOf(copy),
        new Lens(
            size,
            exif.camera(),
            exif.focal35() / Math.hypot(36, 24) * Math.hypot(size.width(), size.height())));
  }

  private static boolean isJpeg(String head) {
    return head.startsWith("\u00ff\u00d8");
  }

  private static void write(Path photo, @Nullable Picture upright, Path copy) {
    if (upright == null) {
      // Files.copy would keep a photo's permissions, and so make a capture that cannot be changed.
      OutputFile.write(copy, out -> Files.copy(photo, out));
    } else {
      Pictures.write(upright, copy);
    }
  }

  /** A stem that a COLMAP model can hold, and that no other photo has in any letter case. */
  private static String unique(Path photo, Set<String> taken) {
    String stem = Source.stem(photo).replaceAll("[\\\\\\p{Cc}]", "_").stripLeading();
    String name = stem;
    for (int twin = 2; !taken.add(name.toLowerCase(Locale.ROOT)); twin++) {
      name = stem + "-" + twin;
    }
    return name;
  }
}
