package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/**
 * A COLMAP model, as COLMAP, InstantSplat, VGGT, MAtCha, MapAnything and Depth Anything 3 write it.
 * The anchor is its folder.
 */
final class Colmap implements Layout {
  @Override
  public List<Path> anchors(Path folder) {
    List<Path> own = isWhole(folder) ? List.of(folder) : List.of();
    return own.isEmpty() ? places(folder).filter(Colmap::isWhole).toList() : own;
  }

  /** A model that lacks its cameras or its images. */
  static Optional<Path> half(Path folder) {
    return places(folder)
        .filter(
            model ->
                Stream.of("cameras", "images")
                    .anyMatch(stem -> ColmapModel.file(model, stem).isPresent()))
        .findFirst();
  }

  /** The points of the first model in a folder that has any, or an empty cloud. */
  static Function<Progress, PointCloud> pointsNear(Path folder, List<Note> notes) {
    return progress ->
        places(folder)
            .flatMap(model -> ColmapPoints.find(model).stream())
            .findFirst()
            .map(file -> ColmapPoints.cloud(file, notes, progress))
            .orElseGet(ColmapPoints::none);
  }

  @Override
  public Optional<Path> anchorOf(Path file) {
    String name = Formats.nameOf(file);
    return Optional.of(Folders.parent(file))
        .filter(
            model ->
                name.matches("points(3D)?\\.ply")
                    && isWhole(model)
                    && ColmapPoints.find(model)
                        .filter(points -> points.endsWith(name))
                        .isPresent());
  }

  @Override
  public List<Path> files(Path model) {
    return Folders.named(model, "(cameras|images|points|points3D)\\.\\w+|.*\\.npy");
  }

  @Override
  public Reconstruction read(Path model, @Nullable Path photos, List<Note> notes)
      throws IOException {
    Path root = rootOf(model);
    InstantSplatFiles extras = new InstantSplatFiles(model);
    List<ColmapModel.Image> images = ColmapModel.read(model, notes);
    Optional<Npy> maps = extras.pointMaps();
    List<Shot> shots =
        images.stream()
            .map(
                image ->
                    new Shot(
                        image.name(),
                        extras.corrected(image),
                        image.lens(),
                        null,
                        maps.map(all -> extras.depth(image, all)).orElse(null),
                        null))
            .toList();
    boolean matcha = !new Matcha().anchors(root).isEmpty();
    return new Reconstruction(
        root,
        new PhotoFolder(
            root,
            photos,
            List.of(),
            Stream.concat(
                    matcha ? Matcha.photoFolders(root).stream() : Stream.empty(),
                    Folders.named(model, "imgs_\\d+").stream())
                .toList()),
        shots,
        extras.present() || matcha ? Set.of(Reconstruction.Trait.UPRIGHT) : Set.of(),
        progress ->
            ColmapPoints.find(model)
                .map(
                    file -> {
                      Table rows = ColmapPoints.read(file, notes, progress);
                      return Clouds.of(
                          matcha
                              ? Matcha.withConfidence(rows, root, images)
                              : extras.withConfidence(rows, notes),
                          file,
                          notes);
                    })
                .orElseGet(ColmapPoints::none),
        model,
        _ -> List.of());
  }

  /** InstantSplat's come first, from the most views down. */
  private static Stream<Path> places(Path folder) {
    Path sparse = folder.resolve("sparse");
    return Stream.of(
            Folders.numbered(folder, "sparse_\\d+").reversed().stream()
                .map(child -> child.resolve("0")),
            Folders.numbered(folder, "\\d+_views").reversed().stream()
                .map(child -> child.resolve("sparse/0")),
            Folders.numbered(sparse, "\\d+").stream(),
            Stream.of(sparse, folder.resolve("0"), folder))
        .flatMap(Function.identity());
  }

  private static boolean isWhole(Path model) {
    return Stream.of("cameras", "images")
        .allMatch(stem -> ColmapModel.file(model, stem).isPresent());
  }

  /** The nearest folder with photos, also through a link; else the one above {@code sparse}. */
  private static Path rootOf(Path model) throws IOException {
    for (Path start : List.of(model, model.toRealPath())) {
      for (Path folder : Folders.outwards(start)) {
        if (!PhotoFolder.usual(folder).isEmpty()) {
          return folder;
        }
      }
    }
    return Folders.outwards(model).stream()
        .filter(folder -> Formats.nameOf(folder).matches("sparse(_\\d+)?"))
        .findFirst()
        .map(Folders::parent)
        .orElse(model);
  }
}
