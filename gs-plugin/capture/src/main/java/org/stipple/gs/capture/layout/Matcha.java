package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Json;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.DepthMap;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;
import org.stipple.scene.Pose;
import org.stipple.scene.Projector;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import tools.jackson.databind.JsonNode;

/**
 * MAtCha's cameras.json and point maps. Where its COLMAP model is there too, they only add to that.
 */
final class Matcha implements Layout {
  private static final String CAMERAS = "cameras.json";

  /** What is needed of a point map beside a COLMAP model. */
  @SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
  record Confidences(float[][] confs) {}

  @Override
  public List<Path> anchors(Path folder) throws IOException {
    return JsonFiles.holding(folder.resolve(CAMERAS), "filepaths", "cams2world");
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path photos, List<Note> notes)
      throws IOException {
    Path root = Folders.parent(file);
    JsonNode cameras = JsonFiles.read(file);
    List<PointMaps.Frame> frames = new ArrayList<>();
    for (int view = 0; view < cameras.path("filepaths").size(); view++) {
      String name = cameras.path("filepaths").path(view).asString("").replaceFirst(".*[/\\\\]", "");
      Pose pose = JsonFiles.pose(cameras.path("cams2world").path(view), name).inverse();
      double focal = cameras.path("focals").path(view).asDouble(0);
      Path map = pointMap(root, name);
      frames.add(FileErrors.naming(map, () -> frame(JsonFiles.read(map), name, focal, pose)));
    }
    return new Reconstruction(
        root,
        new PhotoFolder(root, photos, List.of(), photoFolders(root)),
        PointMaps.shots(frames, file),
        Set.of(Reconstruction.Trait.UPRIGHT, Reconstruction.Trait.CAMERA_TO_WORLD),
        progress -> PointMaps.cloud(frames, file, notes, progress));
  }

  /** It copies no photos, and gives their paths. */
  static List<Path> photoFolders(Path root) {
    return Folders.moved(
        root,
        JsonFiles.read(root.resolve(CAMERAS))
            .path("filepaths")
            .path(0)
            .asString("")
            .replaceFirst("[/\\\\]?[^/\\\\]*$", ""));
  }

  /** The ids of the model's points count the pixels of all point maps from 1. */
  static Table withConfidence(Table points, Path root, List<ColmapModel.Image> images) {
    List<Path> maps =
        images.stream()
            .sorted(Comparator.comparingInt(ColmapModel.Image::id))
            .map(image -> pointMap(root, image.name()))
            .toList();
    if (!maps.stream().allMatch(Files::isRegularFile)) {
      return points;
    }
    double[] all =
        maps.parallelStream()
            .flatMap(map -> Stream.of(Json.read(map, Confidences.class).confs()))
            .filter(Objects::nonNull)
            .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(x -> row[x]))
            .toArray();
    Column ids = points.column(ColmapPoints.ID);
    return IntStream.range(0, points.rows())
            .mapToDouble(ids::get)
            .allMatch(id -> id >= 1 && id <= all.length)
        ? points.with(
            Capture.CONFIDENCE,
            Column.of(ScalarType.FLOAT32, points.rows(), row -> all[ids.getInt(row) - 1]))
        : points;
  }

  private static Path pointMap(Path root, String name) {
    Path folder = root.resolve("pointmaps");
    return Folders.resolve(folder, name.replaceFirst("\\..*", "") + ".json").orElse(folder);
  }

  /** The principal point is not saved, but is where each pixel's point must land on that pixel. */
  private static PointMaps.Frame frame(JsonNode map, String name, double focal, Pose pose)
      throws IOException {
    Camera centred =
        Shot.centred(name, map.path("confs").path(0).size(), map.path("confs").size(), focal, pose);
    int pixels = centred.width() * centred.height();
    float[] confidence = JsonFiles.floats(map, "confs", pixels);
    float[] points = JsonFiles.floats(map, "points", 3L * pixels);
    Projector projector = new Projector(centred);
    float[][] misses = new float[2][pixels];
    for (int pixel = 0; pixel < pixels; pixel++) {
      projector.project(points[3 * pixel], points[3 * pixel + 1], points[3 * pixel + 2]);
      misses[0][pixel] = (float) (pixel % centred.width() - projector.u());
      misses[1][pixel] = (float) (Math.floorDiv(pixel, centred.width()) - projector.v());
    }
    Camera camera =
        Shot.camera(
            name,
            centred.width(),
            centred.height(),
            focal,
            focal,
            centred.cx() + Percentiles.of(misses[0], 0.5),
            centred.cy() + Percentiles.of(misses[1], 0.5),
            pose);
    Picture picture = null;
    if (map.path("rgb").isArray()) {
      float[] rgb = JsonFiles.floats(map, "rgb", 3L * pixels);
      picture =
          new Picture(
              camera.width(),
              camera.height(),
              IntStream.range(0, pixels)
                  .map(i -> Picture.pack(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]))
                  .toArray());
    }
    return new PointMaps.Frame(
        Shot.of(name, camera), DepthMap.ofPoints(camera, points, 0), picture, confidence);
  }
}
