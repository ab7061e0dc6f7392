package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.Note;
import org.stipple.scene.Item;
import org.stipple.scene.Pose;
import tools.jackson.databind.JsonNode;

/**
 * The folder into which InstantSplat, or the original 3DGS trainer, writes a model. The anchor is
 * its cameras.json.
 */
final class TrainedModel implements Layout {
  private static final Pattern SOURCE = Pattern.compile("source_path=(['\"])(.*?)\\1");

  /**
   * Two poses are the same one within this, in radians and in parts of their distance from the
   * origin.
   */
  private static final double SAME = 1e-3;

  @Override
  public List<Path> anchors(Path folder) throws IOException {
    return JsonFiles.holding(folder.resolve("cameras.json"), "img_name");
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path photos, List<Note> notes)
      throws IOException {
    Path root = Folders.parent(file);
    List<Shot> shots = new ArrayList<>();
    for (JsonNode entry : JsonFiles.read(file)) {
      String name = entry.path("img_name").asString("");
      Pose pose =
          Shot.pose(
                  (row, column) ->
                      (column < 3
                              ? entry.path("rotation").path(row).path(column)
                              : entry.path("position").path(row))
                          .asDouble(Double.NaN),
                  name)
              .inverse();
      double width = entry.path("width").asDouble(0);
      double height = entry.path("height").asDouble(0);
      shots.add(
          Shot.of(
              name,
              Shot.camera(
                  name,
                  width,
                  height,
                  entry.path("fx").asDouble(0),
                  entry.path("fy").asDouble(0),
                  width / 2,
                  height / 2,
                  pose)));
    }
    Optional<Path> splats = latest(root.resolve("point_cloud"), "iteration_", "point_cloud.ply");
    Optional<Path> poses = latest(root.resolve("pose"), "ours_", "pose_optimized.npy");
    Path input = root.resolve("input.ply");
    return new Reconstruction(
            root,
            new PhotoFolder(root, photos, List.of(), photoFolders(root)),
            poses
                .map(
                    optimised ->
                        FileErrors.naming(optimised, () -> refined(shots, optimised, notes)))
                .orElse(shots),
            Set.of(Reconstruction.Trait.CAMERA_TO_WORLD),
            progress ->
                Files.isRegularFile(input)
                    ? ColmapPoints.cloud(input, notes, progress)
                    : ColmapPoints.none())
        .with(
            progress ->
                splats.stream()
                    .flatMap(
                        ply -> {
                          Imported imported = Formats.read(ply, progress);
                          notes.addAll(imported.notes());
                          return imported.content().stream().map(layer -> Item.of("Splats", layer));
                        })
                    .toList());
  }

  @Override
  public List<Path> files(Path file) {
    return Stream.concat(
            Stream.of(file, file.resolveSibling("input.ply")),
            latest(file.resolveSibling("point_cloud"), "iteration_", "point_cloud.ply").stream())
        .toList();
  }

  private static Optional<Path> latest(Path folder, String prefix, String name) {
    return Folders.numbered(folder, prefix + "\\d+").reversed().stream()
        .map(step -> step.resolve(name))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The photos stay with the capture that was trained on. */
  private static List<Path> photoFolders(Path root) throws IOException {
    Path arguments = root.resolve("cfg_args");
    Matcher source =
        SOURCE.matcher(
            Files.isRegularFile(arguments)
                ? new String(
                    Formats.head(arguments).getBytes(StandardCharsets.ISO_8859_1),
                    StandardCharsets.UTF_8)
                : "");
    return source.find()
        ? Folders.moved(root, source.group(2).replace("\\\\", "/")).stream()
            .flatMap(folder -> PhotoFolder.usual(folder).stream())
            .toList()
        : List.of();
  }

  /**
   * The splats go with the optimised poses, and cameras.json has the first ones. The arrays are in
   * another order, so a camera finds its row by its first pose.
   */
  private static List<Shot> refined(List<Shot> shots, Path file, List<Note> notes)
      throws IOException {
    List<Pose> last = poses(file);
    Path original = file.resolveSibling("pose_org.npy");
    List<Pose> first =
        Files.isRegularFile(original) ? FileErrors.naming(original, () -> poses(original)) : last;
    List<Shot> refined = new ArrayList<>(shots);
    for (int row = 0; row < Math.min(first.size(), last.size()); row++) {
      Pose wanted = first.get(row);
      Pose optimised = last.get(row);
      IntStream.range(0, shots.size())
          .filter(k -> refined.get(k).equals(shots.get(k)))
          .boxed()
          .min(Comparator.comparingDouble(k -> gap(shots.get(k).camera().pose(), wanted)))
          .filter(
              k ->
                  !Files.isRegularFile(original)
                      || gap(shots.get(k).camera().pose(), wanted) < SAME)
          .ifPresent(
              k ->
                  refined.set(
                      k, shots.get(k).withCamera(shots.get(k).camera().withPose(optimised))));
    }
    notes.add(Note.info(file + ": these poses were taken, since the splats go with them"));
    return refined;
  }

  private static double gap(Pose one, Pose other) {
    return one.angleTo(other) + one.centre().distance(other.centre()) / (1 + one.centre().length());
  }

  private static List<Pose> poses(Path file) throws IOException {
    float[] values = Npy.read(file).values();
    List<Pose> poses = new ArrayList<>();
    for (int at = 0; at + 16 <= values.length; at += 16) {
      int start = at;
      poses.add(
          Shot.pose((row, column) -> values[start + 4 * row + column], "row " + poses.size()));
    }
    return poses;
  }
}
