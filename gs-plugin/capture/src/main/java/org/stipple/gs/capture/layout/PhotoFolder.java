package org.stipple.gs.capture.layout;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.scene.StippleException;

/** Finds a capture's photos and masks by the names that its files give them. For one thread. */
public final class PhotoFolder {
  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(jpe?g|png|tiff?|bmp)$");
  private static final String SCALED = "(?i)images_\\d{1,3}";

  private final Path root;
  private final boolean isChosen;

  /** The likeliest first. */
  private final List<Path> folders;

  /** For each folder that has been looked into, its pictures by their stems in lower case. */
  private final Map<Path, Map<String, List<Path>>> listings = new HashMap<>();

  /**
   * Looks in the user's folder alone if there is one.
   *
   * @param first where the tool's files say that they are
   * @param last where the tool keeps small copies
   */
  PhotoFolder(Path root, @Nullable Path chosen, List<Path> first, List<Path> last) {
    if (chosen != null && !Files.isDirectory(chosen)) {
      throw new StippleException(chosen, "no such folder");
    }
    this.root = root;
    isChosen = chosen != null;
    folders =
        chosen != null
            ? List.of(chosen)
            : Stream.of(first, usual(root), last, List.of(root))
                .flatMap(List::stream)
                .filter(Files::isDirectory)
                .distinct()
                .toList();
  }

  PhotoFolder(Path root, @Nullable Path chosen) {
    this(root, chosen, List.of(), List.of());
  }

  static boolean isPicture(Path file) {
    return EXTENSION.matcher(Formats.nameOf(file)).find();
  }

  /** The folders of photos that a capture's own folder has. */
  static List<Path> usual(Path root) {
    return Stream.of(
            Folders.named(root, "(?i)images"),
            Folders.numbered(root, SCALED),
            Folders.named(root, "(?i)input|input_images|photos|rgb|frames|imgs"))
        .flatMap(List::stream)
        .filter(Files::isDirectory)
        .toList();
  }

  /** Where a photo was expected. */
  public Path expected() {
    return folders.isEmpty() || (!isChosen && folders.getFirst().equals(root))
        ? root.resolve("images")
        : folders.getFirst();
  }

  /** Each folder's pictures, in the order of their names. */
  public List<List<Path>> listings() {
    return folders.stream().map(PhotoFolder::pictures).filter(files -> !files.isEmpty()).toList();
  }

  /**
   * Whether a listing is of a folder for photos, and not just of whatever lies beside the capture.
   */
  public boolean isMeant(List<Path> listing) {
    return isChosen || !listing.getFirst().equals(root.resolve(Formats.nameOf(listing.getFirst())));
  }

  static List<Path> pictures(Path folder) {
    return Folders.list(folder).stream()
        .filter(PhotoFolder::isPicture)
        .filter(Files::isRegularFile)
        .toList();
  }

  /**
   * The file of each name that has one. All come from the first folder that has any, or from its
   * downscaled copies: another folder may hold the same photos before they were undistorted.
   */
  public Map<String, Path> find(Collection<String> names) {
    Map<String, Path> found = new HashMap<>();
    for (Path folder : folders) {
      if (found.isEmpty() || Formats.nameOf(folder).matches(SCALED)) {
        Set<Path> exact =
            names.stream()
                .flatMap(name -> Folders.resolve(folder, name).stream())
                .collect(Collectors.toSet());
        for (String name : names) {
          // A photo under another extension will do, unless it is another view's.
          spellings(folder, name)
              .flatMap(
                  path ->
                      Files.isRegularFile(path)
                          ? Stream.of(path)
                          : alike(path).filter(other -> !exact.contains(other)))
              .findFirst()
              .ifPresent(file -> found.putIfAbsent(name, file));
        }
      }
    }
    return found;
  }

  /** COLMAP adds .png to a photo's whole name, and others put it in place of the extension. */
  public Optional<Path> mask(String name) {
    return Stream.concat(
            Folders.named(root, "(?i)masks?").stream(),
            Folders.numbered(root, "(?i)masks_\\d{1,3}").stream())
        .flatMap(folder -> Stream.of(name + ".png", name).flatMap(each -> spellings(folder, each)))
        .flatMap(this::alike)
        .findFirst();
  }

  /** A name may hold the photos' folder too, as it was on another machine. */
  private static Stream<Path> spellings(Path folder, String name) {
    return Stream.of(
            name,
            name.replaceFirst("(?i)^(.*[/\\\\])?images[/\\\\]", ""),
            name.replaceFirst("^([/\\\\]|\\w:).*[/\\\\]", ""))
        .distinct()
        .flatMap(each -> Folders.resolve(folder, each).stream());
  }

  /** The pictures that differ from a path only by their extension or letter case. */
  private Stream<Path> alike(Path path) {
    return listings
        .computeIfAbsent(
            Folders.parent(path),
            folder -> pictures(folder).stream().collect(Collectors.groupingBy(PhotoFolder::stem)))
        .getOrDefault(stem(path), List.of())
        .stream();
  }

  private static String stem(Path file) {
    return EXTENSION.matcher(Formats.nameOf(file)).replaceFirst("").toLowerCase(Locale.ROOT);
  }
}
