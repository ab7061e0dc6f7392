package org.stipple.gs.reconstruct;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.scene.StippleException;

/**
 * What the user gave: photos, or one video.
 *
 * @param origin the first path that was given, which messages name
 * @param notes what was left out
 */
public record Source(Path origin, List<Path> files, List<Note> notes) {
  private static final String PHOTO = "jpe?g|png|tiff?|bmp";
  private static final String VIDEO = "mp4|m4v|mov|mkv|webm|avi|m2?ts|ts|mpe?g|3gp|wmv";
  private static final String HEIC = "hei[cf]|hif";
  private static final String FOREIGN = HEIC + "|avif|jxl|webp|dng|cr[23]|nef|arw|raf|orf|rw2";
  private static final String MODEL =
      "(?i)sparse.*|(cameras|images)\\.txt|.*\\.(bin|np[yz]|ply|glb)|(transforms.*|cameras|meta)\\.json";

  /** Takes folders, photos or a video. Fails, with what to do, unless there is enough. */
  public static Source of(List<Path> paths) {
    Path origin = paths.getFirst();
    List<Path> all = paths.stream().flatMap(Source::expand).distinct().toList();
    List<Path> photos = having(all, PHOTO);
    List<Path> videos = having(all, VIDEO);
    // A raw or HEIC file with a JPEG of its name is the same photo.
    Set<String> stems = photos.stream().map(Source::stem).collect(Collectors.toSet());
    for (Path file : all) {
      if (has(file, FOREIGN) ? !stems.contains(stem(file)) : has(file, PHOTO) && isHeic(file)) {
        throw unconverted(file);
      }
      if (paths.contains(file) && !isMedia(file)) {
        throw new StippleException(
            file,
            "is neither a photo (JPEG, PNG, TIFF or BMP) nor a video (such as MP4, MOV, MKV or WebM); leave it out");
      }
    }
    if (photos.size() >= 2) {
      return new Source(
          origin,
          photos,
          videos.isEmpty()
              ? List.of()
              : List.of(
                  Note.warning(
                      "Only the photos are used, and not "
                          + names(videos.stream().map(Formats::nameOf).toList())
                          + ".")));
    }
    if (videos.size() == 1) {
      return new Source(origin, videos, List.of());
    }
    throw new StippleException(
        origin,
        !videos.isEmpty()
            ? "there are " + videos.size() + " videos; name one of them"
            : (photos.isEmpty()
                    ? "there is no JPEG, PNG, TIFF or BMP photo here, and no video"
                    : "one photo is not enough")
                + ". Give at least 2 photos of the same scene from different places; 12 is a good start");
  }

  /** Whether these are photos or videos with no cameras, so that no reader would open them. */
  public static boolean isBare(List<Path> paths) {
    return !paths.isEmpty()
        && paths.stream()
            .allMatch(
                path ->
                    Files.isDirectory(path)
                        ? expand(path).anyMatch(Source::isMedia)
                            && children(path).stream()
                                .noneMatch(
                                    child ->
                                        Formats.nameOf(child).matches(MODEL)
                                            || (Files.isDirectory(child)
                                                && !child.endsWith("images")))
                        : isMedia(path));
  }

  public boolean isVideo() {
    return files.size() == 1;
  }

  /** How many photos a tool gets, if a video is to give so many frames. */
  public int count(int frames) {
    return isVideo() ? frames : files.size();
  }

  /** A file's name without its extension. */
  public static String stem(Path file) {
    return Formats.nameOf(file).replaceFirst("\\.[^.]*$", "");
  }

  static String names(List<String> names) {
    return String.join(", ", names);
  }

  /** A folder's files, or those of its images folder if it has no photos itself. */
  private static Stream<Path> expand(Path path) {
    if (!Files.exists(path)) {
      throw new StippleException(path, "no such file or folder");
    }
    if (!Files.isDirectory(path)) {
      return Stream.of(path);
    }
    List<Path> files = children(path).stream().filter(child -> !Files.isDirectory(child)).toList();
    Path inner = path.resolve("images");
    return having(files, PHOTO).size() < 2 && Files.isDirectory(inner)
        ? expand(inner)
        : files.stream();
  }

  /** Hidden files include the ._ twins that macOS leaves on other file systems. */
  private static List<Path> children(Path folder) {
    return FileErrors.naming(
        folder,
        () -> {
          try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !Formats.nameOf(file).startsWith(".")).sorted().toList();
          }
        });
  }

  private static boolean isMedia(Path file) {
    return has(file, PHOTO + "|" + VIDEO + "|" + FOREIGN);
  }

  private static boolean has(Path file, String extensions) {
    return Formats.nameOf(file).matches("(?is).*\\.(" + extensions + ")");
  }

  private static List<Path> having(List<Path> files, String extensions) {
    return files.stream().filter(file -> has(file, extensions)).toList();
  }

  /** Renaming one does not convert it. */
  private static boolean isHeic(Path file) {
    return has(file, HEIC)
        || (Files.isRegularFile(file)
            && Files.isReadable(file)
            && FileErrors.naming(file, () -> Formats.head(file))
                .matches("(?s).{4}ftyp(hei[cx]|mif1).*"));
  }

  private static StippleException unconverted(Path file) {
    return new StippleException(
        file,
        isHeic(file)
            ? "HEIC photos cannot be read. Convert them to JPEG first: with 'heif-convert IN.heic OUT.jpg' (libheif), 'magick mogrify -format jpg *.HEIC', or on a Mac 'sips -s format jpeg IN.heic --out OUT.jpg'. An iPhone takes JPEGs with Settings, Camera, Formats, Most Compatible"
            : "this kind of photo cannot be read. Export it as a JPEG or PNG first, or move it out of the folder");
  }
}
