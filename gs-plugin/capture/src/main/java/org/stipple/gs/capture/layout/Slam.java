package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.formats.TextInput;
import org.stipple.scene.Pose;
import org.stipple.scene.StippleException;

/**
 * MASt3R-SLAM's logs: a trajectory, a PLY of the same name, and the keyframes. The anchor is the
 * trajectory.
 */
final class Slam implements Layout {
  @Override
  public List<Path> anchors(Path folder) {
    return Folders.list(folder.resolve("keyframes")).stream()
        .map(frames -> folder.resolve(Formats.nameOf(frames) + ".txt"))
        .filter(Files::isRegularFile)
        .toList();
  }

  @Override
  public Optional<Path> anchorOf(Path file) {
    return anchors(Folders.parent(file)).stream()
        .filter(
            anchor -> files(anchor).stream().anyMatch(own -> own.endsWith(Formats.nameOf(file))))
        .findFirst();
  }

  @Override
  public List<Path> files(Path anchor) {
    return List.of(anchor, anchor.resolveSibling(sequence(anchor) + ".ply"));
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path chosen, List<Note> notes)
      throws IOException {
    Path root = Folders.parent(file);
    Path frames = root.resolve("keyframes").resolve(sequence(file));
    Path any =
        PhotoFolder.pictures(frames).stream()
            .findFirst()
            .orElseThrow(
                () ->
                    new StippleException(
                        frames, "it has no keyframes, which alone give the cameras' size"));
    Pictures.Size size = Pictures.size(new KeptFile(any, null));
    List<Shot> shots = new ArrayList<>();
    try (TextInput in = new TextInput(file)) {
      while (in.nextLine()) {
        String name = in.word() + ".png";
        Vector3d centre = new Vector3d(in.number(), in.number(), in.number());
        Quaterniond toWorld =
            new Quaterniond(in.number(), in.number(), in.number(), in.number()).normalize();
        if (!centre.isFinite() || !toWorld.isFinite()) {
          throw in.error("the pose is not a rotation and a finite translation");
        }
        shots.add(
            Shot.of(
                name,
                Shot.centred(
                    name,
                    size.width(),
                    size.height(),
                    Math.max(size.width(), size.height()),
                    Pose.at(toWorld.conjugate(), centre))));
      }
    }
    Path ply = files(file).getLast();
    return new Reconstruction(
        root,
        new PhotoFolder(root, chosen, List.of(frames), List.of()),
        shots,
        Set.of(Reconstruction.Trait.NO_FOCAL, Reconstruction.Trait.CAMERA_TO_WORLD),
        progress -> ColmapPoints.cloud(ply, notes, progress));
  }

  private static String sequence(Path trajectory) {
    return Formats.nameOf(trajectory).replaceFirst("\\.txt$", "");
  }
}
