package org.stipple.editor.api;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Scene;
import org.stipple.viewport.Framing;

/** Reads files and folders into the document, as one undo step. */
public final class Opener {
  private Opener() {}

  public static void open(String name, List<Path> paths) {
    Job.start(
        name,
        job ->
            IntStream.range(0, paths.size())
                .mapToObj(
                    i ->
                        Formats.read(
                            paths.get(i),
                            job.part((double) i / paths.size(), (i + 1.0) / paths.size())))
                .toList(),
        results -> {
          paths.forEach(RecentFiles::add);
          add(name, results);
        });
  }

  private static void add(String name, List<Imported> results) {
    Workspace workspace = Workspace.get();
    List<Item> items = results.stream().flatMap(result -> result.group().items().stream()).toList();
    items.forEach(item -> workspace.markOnDisk(Placed.alone(item.layer())));
    boolean first = workspace.scene().groups().isEmpty();
    boolean fitted =
        items.stream()
            .anyMatch(
                item ->
                    item.layer() instanceof PointLayer && !(item.layer() instanceof PointCloud));
    workspace
        .document()
        .edit(
            name,
            scene -> {
              Scene next = scene;
              for (Imported result : results) {
                next = next.with(fitted ? withoutPoints(result.group()) : result.group());
              }
              return next;
            });
    workspace.activate(items.getLast());
    List<Placed> opened = items.stream().map(workspace.scene()::place).toList();
    if (first || items.stream().anyMatch(item -> item.layer() instanceof CameraLayer)) {
      Viewer.viewport().setOrbit(Framing.opening(opened));
    } else {
      Viewer.frame(Framing.subject(opened));
    }
    Messages.status(
        "Opened "
            + results.stream()
                .map(result -> result.group().name())
                .collect(Collectors.joining(", "))
            + ".");
    Messages.warnings(name, results.stream().flatMap(result -> result.notes().stream()).toList());
  }

  /** A capture's points would cover whatever is opened with it. */
  private static Group withoutPoints(Group group) {
    return group
        .first(CameraLayer.class)
        .flatMap(_ -> group.first(PointCloud.class))
        .map(points -> group.with(points.withVisible(false)))
        .orElse(group);
  }
}
