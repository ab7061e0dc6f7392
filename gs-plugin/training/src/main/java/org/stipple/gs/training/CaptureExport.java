package org.stipple.gs.training;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.SceneWriter;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.ColmapFolder;
import org.stipple.gs.capture.LeftOut;
import org.stipple.gs.capture.View;
import org.stipple.scene.Camera;
import org.stipple.scene.Group;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.Orbit;

/** Writes a scene's capture as a COLMAP folder, with the cameras as training has refined them. */
public final class CaptureExport implements SceneWriter {
  /** A folder's name has no extension, or this one. */
  @Override
  public boolean claims(Path target) {
    String name = Formats.nameOf(target);
    return name.endsWith(".colmap") || !name.contains(".");
  }

  @Override
  public List<Note> write(Scene scene, @Nullable Orbit view, Path target, Progress progress) {
    List<Group> groups =
        scene.groups().stream().filter(group -> Capture.in(group).isPresent()).toList();
    if (groups.size() != 1) {
      throw new StippleException(
          target,
          "a name with no extension asks for a COLMAP folder, which holds one capture, and there are "
              + groups.size()
              + ". For a file, end the name in .ply or another extension");
    }
    return write(groups.getFirst(), target, progress);
  }

  /** A group that has a capture, as the world has it, without the photos that are switched off. */
  public static List<Note> write(Group group, Path target, Progress progress) {
    Capture capture = Capture.in(group).orElseThrow();
    Map<String, Camera> trained =
        group.items().reversed().stream()
            .flatMap(item -> item.attachment(Run.class).stream())
            .findFirst()
            .map(Run::cameras)
            .orElse(Map.of());
    Set<String> off = LeftOut.in(group);
    List<View> views =
        capture.views().list().stream()
            .filter(view -> !off.contains(view.name()))
            .map(
                view ->
                    Optional.ofNullable(trained.get(view.name()))
                        .map(
                            refined ->
                                new View(
                                    view.name(),
                                    refined.resized(view.camera().width(), view.camera().height()),
                                    view.photo(),
                                    null))
                        .orElse(view))
            .toList();
    List<Note> notes =
        new ArrayList<>(
            ColmapFolder.write(
                new Capture(
                    capture.views().withList(views).mapped(group.transform()),
                    (PointCloud) capture.points().mapped(group.transform())),
                target,
                progress));
    long refined = views.stream().filter(view -> trained.containsKey(view.name())).count();
    notes.addFirst(
        Note.info(
            "%s: %d cameras, of which training has refined %d, and %s"
                .formatted(target, views.size(), refined, capture.points().counted())));
    return notes;
  }
}
