package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Distortion;
import org.stipple.scene.Camera;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.geometry.Registration;
import tools.jackson.databind.JsonNode;

/**
 * The transforms.json of instant-ngp, nerfstudio and NeRF's synthetic scenes: camera to world, in
 * OpenGL's axes.
 */
final class Transforms implements Layout {

  @Override
  public List<Path> anchors(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path file : Folders.named(folder, "(?i).*\\.json").stream().limit(20).toList()) {
      found.addAll(JsonFiles.holding(file, "transform_matrix"));
    }
    for (String usual : List.of("transforms_train.json", "transforms.json")) {
      Path file = folder.resolve(usual);
      if (Files.isRegularFile(file)) {
        found.remove(file);
        found.addFirst(file);
      }
    }
    return found;
  }

  @Override
  public Optional<Path> anchorOf(Path file) throws IOException {
    String name = Formats.nameOf(file).toLowerCase(Locale.ROOT);
    return name.endsWith(".json")
            && (name.startsWith("transforms")
                || !JsonFiles.holding(file, "transform_matrix").isEmpty())
        ? Optional.of(file)
        : Optional.empty();
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path chosen, List<Note> notes)
      throws IOException {
    Path root = Folders.parent(file);
    JsonNode all = JsonFiles.read(file);
    List<JsonNode> frames = all.path("frames").valueStream().toList();
    if (frames.isEmpty()) {
      throw new IOException("it lists no frames");
    }
    List<String> paths =
        frames.stream()
            .map(frame -> frame.path("file_path").asString("").replace('\\', '/'))
            .toList();
    String folder = commonFolder(paths);
    List<String> names = paths.stream().map(path -> path.substring(folder.length())).toList();
    PhotoFolder photos =
        new PhotoFolder(root, chosen, Folders.resolve(root, folder).stream().toList(), List.of());
    Map<String, Path> found = photos.find(names);
    List<Shot> shots = new ArrayList<>();
    for (int k = 0; k < frames.size(); k++) {
      JsonNode frame = frames.get(k);
      String name = names.get(k);
      Function<String, JsonNode> value =
          key -> frame.hasNonNull(key) ? frame.path(key) : all.path(key);
      Optional<Path> photo =
          Optional.ofNullable(found.get(name))
              .or(() -> names.stream().filter(found::containsKey).findFirst().map(found::get));
      shots.add(
          new Shot(
              name,
              camera(
                  name,
                  value,
                  photo,
                  JsonFiles.pose(frame.path("transform_matrix"), name).inverse().flipped()),
              lens(value),
              null,
              null,
              Folders.resolve(root, frame.path("mask_path").asString(""))
                  .filter(Files::isRegularFile)
                  .orElse(null)));
    }
    Optional<Path> ply =
        Optional.of(all.path("ply_file_path").asString(""))
            .filter(name -> !name.isEmpty())
            .flatMap(name -> Folders.resolve(root, name));
    ply.filter(path -> !Files.isRegularFile(path))
        .ifPresent(path -> notes.add(Note.warning(path + " is missing")));
    return new Reconstruction(
        root,
        photos,
        shots,
        Set.of(Reconstruction.Trait.CAMERA_TO_WORLD),
        progress ->
            ply.filter(Files::isRegularFile)
                .map(path -> ColmapPoints.cloud(path, notes, progress))
                .orElseGet(() -> colmapPoints(root, shots, notes, progress)));
  }

  private static String commonFolder(List<String> paths) {
    String folder = paths.getFirst().substring(0, paths.getFirst().lastIndexOf('/') + 1);
    for (String path : paths) {
      while (!path.startsWith(folder)) {
        folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
      }
    }
    return folder;
  }

  /** A file may give as little as the horizontal field of view. */
  private static Camera camera(
      String name, Function<String, JsonNode> value, Optional<Path> photo, Pose pose)
      throws IOException {
    ToDoubleFunction<String> number = key -> value.apply(key).asDouble(0);
    double width = number.applyAsDouble("w");
    double height = number.applyAsDouble("h");
    if (width == 0 || height == 0) {
      Pictures.Size size =
          Pictures.size(
              new KeptFile(
                  photo.orElseThrow(
                      () ->
                          new IOException(
                              "it gives no picture size, and none of its photos is there")),
                  null));
      width = size.width();
      height = size.height();
    }
    double fx = focal(number, "x", width);
    double fy = focal(number, "y", height);
    return Shot.camera(
        name,
        width,
        height,
        fx > 0 ? fx : fy,
        fy > 0 ? fy : fx,
        value.apply("cx").asDouble(width / 2),
        value.apply("cy").asDouble(height / 2),
        pose);
  }

  private static double focal(ToDoubleFunction<String> number, String axis, double side) {
    double given = number.applyAsDouble("fl_" + axis);
    double angle = number.applyAsDouble("camera_angle_" + axis);
    return given != 0 || angle == 0 ? given : side / 2 / Math.tan(angle / 2);
  }

  private static Distortion lens(Function<String, JsonNode> value) throws IOException {
    String model = value.apply("camera_model").asString("OPENCV").strip().toUpperCase(Locale.ROOT);
    if (!model.matches("(SIMPLE_)?(PINHOLE|RADIAL)|OPENCV|.*FISHEYE")
        || Stream.of("latlong", "equirectangular")
            .anyMatch(key -> value.apply(key).asBoolean(false))) {
      throw new IOException(
          "its cameras are neither perspective nor fisheye ("
              + model
              + "); cut panoramas into perspective photos first");
    }
    boolean fisheye = model.endsWith("FISHEYE") || value.apply("is_fisheye").asBoolean(false);
    // Where nerfstudio has the coefficients as a list, this is their order.
    List<String> order = List.of("k1", "k2", "k3", "k4", "p1", "p2");
    return Distortion.of(
        fisheye ? Distortion.Projection.FISHEYE : Distortion.Projection.PINHOLE,
        name ->
            order.contains(name)
                ? value
                    .apply(name)
                    .asDouble(
                        value.apply("distortion_params").path(order.indexOf(name)).asDouble(0))
                : 0);
  }

  /**
   * The scripts that write these files move and scale COLMAP's world, so its points are moved as
   * its cameras were.
   */
  private static PointCloud colmapPoints(
      Path root, List<Shot> shots, List<Note> notes, Progress progress) {
    Map<String, Pose> poses = new HashMap<>();
    shots.forEach(shot -> poses.put(shot.name().replaceFirst(".*/", ""), shot.camera().pose()));
    for (Path model :
        Stream.of("", "colmap", "colmap_text", "colmap_sparse")
            .flatMap(inner -> new Colmap().anchors(root.resolve(inner)).stream())
            .toList()) {
      List<Vector3d> from = new ArrayList<>();
      List<Vector3d> to = new ArrayList<>();
      for (ColmapModel.Image image : ColmapModel.read(model, notes)) {
        Pose pose = poses.get(image.name().replaceFirst(".*/", ""));
        if (pose != null) {
          from.add(image.camera().pose().centre());
          to.add(pose.centre());
        }
      }
      Optional<Path> points = ColmapPoints.find(model);
      if (from.size() >= 3 && points.isPresent()) {
        notes.add(
            Note.info(points.get() + ": these points were taken, in the world of the transforms"));
        return (PointCloud)
            ColmapPoints.cloud(points.get(), notes, progress)
                .mapped(Registration.ofPairs(from, to, true).map());
      }
    }
    return ColmapPoints.none();
  }
}
