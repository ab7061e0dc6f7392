package org.stipple.gs.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;

/** Where a capture's COLMAP model and its photos lie. */
record CaptureFolder(Path root, Path model) {
  /** Accepts the capture's folder, its model's folder, or one between the two. */
  static CaptureFolder find(Path folder, List<Note> notes) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException(
          Files.exists(folder) ? "not a capture: a capture is a folder" : "no such file or folder");
    }
    List<Path> instantSplat;
    try (Stream<Path> children = Files.list(folder)) {
      instantSplat =
          children
              .filter(child -> Formats.nameOf(child).matches("sparse_\\d{1,9}"))
              .sorted(
                  Comparator.comparingInt(
                          (Path child) ->
                              Integer.parseInt(Formats.nameOf(child).substring("sparse_".length())))
                      .reversed())
              .map(child -> child.resolve("0"))
              .toList();
    }
    List<Path> models =
        Stream.concat(
                instantSplat.stream(),
                Stream.of("sparse/0", "sparse", "0", "").map(folder::resolve))
            .filter(
                model ->
                    ColmapModel.file(model, "cameras").isPresent()
                        || ColmapModel.file(model, "images").isPresent())
            .toList();
    if (models.isEmpty()) {
      throw new IOException(
          "not a capture: there is no cameras.bin or cameras.txt in it, nor in its sparse, sparse/0 or sparse_N/0");
    }
    if (models.size() > 1) {
      notes.add(
          Note.warning(
              folder
                  + " has "
                  + models.size()
                  + " models, and "
                  + folder.relativize(models.getFirst())
                  + " was taken. Open a model's own folder to choose another."));
    }
    return new CaptureFolder(
        Files.isDirectory(folder.resolve("sparse")) || !instantSplat.isEmpty()
            ? folder
            : rootOf(folder),
        models.getFirst());
  }

  /** InstantSplat gives every photo the first one's extension, so another extension will do. */
  Optional<Path> photo(String name) {
    String portable = name.replace('\\', '/');
    String stem = portable.replaceFirst("\\.[^./]*$", "");
    return Stream.concat(
            Stream.of(portable),
            Stream.of(".jpg", ".JPG", ".jpeg", ".JPEG", ".png", ".PNG")
                .map(extension -> stem + extension))
        .map(photos()::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  Path photos() {
    return root.resolve("images");
  }

  /**
   * Climbs out of {@code 0} and {@code sparse} where the user pointed into them, also through a
   * link.
   */
  private static Path rootOf(Path folder) throws IOException {
    for (Path start : List.of(folder.toAbsolutePath().normalize(), folder.toRealPath())) {
      Path root = start;
      for (String inner : List.of("\\d+", "sparse(_\\d+)?")) {
        if (!Files.isDirectory(root.resolve("images")) && Formats.nameOf(root).matches(inner)) {
          root = Objects.requireNonNull(root.getParent());
        }
      }
      if (!root.equals(start) && Files.isDirectory(root.resolve("images"))) {
        return root;
      }
    }
    return folder;
  }
}
