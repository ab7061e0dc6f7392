package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.formats.gltf.Accessor;
import org.stipple.formats.gltf.Gltf;
import org.stipple.formats.gltf.Placements;
import org.stipple.gs.capture.Photo;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import tools.jackson.databind.JsonNode;

/**
 * The GLB of DUSt3R's, MASt3R's and VGGT's demos: the scene as points or a mesh, and then each
 * camera as a pyramid, which a square with its picture may precede. All are read in the tool's own
 * world, without the turn that is there for display.
 */
public final class DemoGlb implements Layout {
  /** What to tell somebody whose GLB has no cameras. */
  public static final String NO_CAMERAS =
      "it has no cameras, and training needs photos with their cameras. Save it from MASt3R's or DUSt3R's demo with the cameras shown, or open VGGT's predictions.npz or a COLMAP folder";

  private static final int PYRAMID_VERTICES = 14;
  private static final int POINTS = 0;

  /** The longer side of the network's picture, and what its sides are multiples of. */
  private static final int SIDE = 512;

  private static final int PATCH = 16;

  /** Whether a file that starts so may be one of theirs. */
  private static boolean mayBe(String head) {
    return head.startsWith(Gltf.MAGIC)
        && (head.contains("trimesh") || head.contains("\"geometry_0\""));
  }

  @Override
  public List<Path> anchors(Path folder) {
    return Folders.named(folder, "(?i).*\\.glb").stream().filter(DemoGlb::hasCameras).toList();
  }

  @Override
  public Optional<Path> anchorOf(Path file) {
    return Optional.of(file).filter(DemoGlb::hasCameras);
  }

  /** Whether a file is one of theirs that has only points. */
  public static boolean isBare(Path file, String head) {
    return mayBe(head)
        && head.matches("(?s).*\"geometry_0\"[^\\]]*\"mode\":\\s*0.*")
        && !hasCameras(file);
  }

  /** One that is damaged is left to the reader of meshes, which says how. */
  private static boolean hasCameras(Path file) {
    try (Arena arena = Arena.ofConfined()) {
      if (!Files.isRegularFile(file) || !mayBe(Formats.head(file))) {
        return false;
      }
      Gltf gltf = new Gltf(file, arena);
      for (Placements.Placement placed : Placements.of(gltf)) {
        if (pyramid(gltf, placed.primitive(), new Matrix4d()).isPresent()) {
          return true;
        }
      }
      return false;
    } catch (IOException _) {
      return false;
    }
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path photos, List<Note> notes)
      throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      Gltf gltf = new Gltf(file, arena);
      List<Placements.Placement> placed = Placements.of(gltf);
      List<Pyramid> pyramids = new ArrayList<>();
      List<Optional<byte[]>> pictures = new ArrayList<>();
      for (int k = 1; k < placed.size(); k++) {
        Optional<Pyramid> pyramid =
            pyramid(
                gltf,
                placed.get(k).primitive(),
                placed
                    .getFirst()
                    .matrix()
                    .invertAffine(new Matrix4d())
                    .mul(placed.get(k).matrix()));
        if (pyramid.isPresent()) {
          pyramids.add(pyramid.get());
          pictures.add(k > 1 ? picture(gltf, placed.get(k - 1).primitive()) : Optional.empty());
        }
      }
      if (pyramids.isEmpty()) {
        throw new IOException(NO_CAMERAS);
      }
      DemoGeometry scene = DemoGeometry.read(gltf, placed.getFirst().primitive(), notes);
      List<Shot> shots = new ArrayList<>();
      for (int k = 0; k < pyramids.size(); k++) {
        shots.add(
            shot(
                pyramids.get(k), pictures.get(k), file.resolve(Shot.numbered(k, pyramids.size()))));
      }
      boolean symbolic =
          pictures.stream().allMatch(Optional::isEmpty)
              && pyramids.stream().allMatch(Pyramid::isSymbolic);
      Path root = Folders.parent(file);
      float[][] positions = scene.points().positions();
      return new Reconstruction(
              file,
              new PhotoFolder(root, photos),
              shots.parallelStream()
                  .map(shot -> Lattice.recover(shot, positions, scene.points().colours()))
                  .toList(),
              Set.of(
                  Reconstruction.Trait.UNNAMED,
                  symbolic ? Reconstruction.Trait.NO_FOCAL : Reconstruction.Trait.UPRIGHT),
              _ -> scene.points())
          .with(
              _ ->
                  scene.mesh().map(mesh -> Item.of("Mesh", mesh).withVisible(false)).stream()
                      .toList());
    }
  }

  private static Shot shot(Pyramid pyramid, Optional<byte[]> picture, Path path)
      throws IOException {
    Photo own =
        picture.map(bytes -> new Photo(new KeptFile(path, Column.of(bytes)), 1)).orElse(null);
    double longer = Math.max(pyramid.width(), pyramid.height());
    Pictures.Size size =
        own != null
            ? Pictures.size(own.file())
            : new Pictures.Size(
                PATCH * (int) Math.round(SIDE * pyramid.width() / longer / PATCH),
                PATCH * (int) Math.round(SIDE * pyramid.height() / longer / PATCH));
    String name = Formats.nameOf(path);
    return Shot.of(
            name,
            Shot.centred(
                name,
                size.width(),
                size.height(),
                size.height() / pyramid.height(),
                pyramid.pose()))
        .seeing(own, null);
  }

  private static Optional<Pyramid> pyramid(Gltf gltf, JsonNode primitive, Matrix4dc matrix)
      throws IOException {
    JsonNode positions = gltf.entry("accessors", primitive.path("attributes").path("POSITION"));
    if (positions.path("count").asInt(0) != PYRAMID_VERTICES
        || primitive.path("mode").asInt(4) == POINTS) {
      return Optional.empty();
    }
    Accessor vertices = DemoGeometry.vectors(gltf, positions);
    return Pyramid.of(
        IntStream.range(0, 5)
            .mapToObj(
                k ->
                    matrix.transformPosition(
                        new Vector3d(vertices.get(k, 0), vertices.get(k, 1), vertices.get(k, 2))))
            .toList());
  }

  private static Optional<byte[]> picture(Gltf gltf, JsonNode square) throws IOException {
    JsonNode texture =
        gltf.root
            .path("materials")
            .path(square.path("material").asInt(-1))
            .path("pbrMetallicRoughness")
            .path("baseColorTexture");
    if (!texture.has("index")) {
      return Optional.empty();
    }
    JsonNode image =
        gltf.entry("images", gltf.entry("textures", texture.path("index")).path("source"));
    return Optional.of(Gltf.bytes(gltf.view(image.path("bufferView"))));
  }
}
