package org.stipple.editor.api;

import java.awt.geom.Ellipse2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.project.Project;
import org.stipple.formats.text.TextOptions;
import org.stipple.formats.text.UnclearColumns;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Scene;
import org.stipple.scene.Services;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.select.ScreenRegion;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/** Reads files and folders into the document, as one undo step. */
public final class Opener {
  private static final int LARGE = 1_000_000;

  private Opener() {}

  /**
   * What was read, and the view of it: the one that it opens with by itself, and where its bulk
   * lies.
   */
  private record Opened(List<Imported> results, Orbit view, List<Vector3d> bulk) {}

  /** A service by which a plugin takes over paths that no reader opens. */
  public interface Diversion {
    /** It is asked off the Swing thread. */
    boolean wants(List<Path> paths);

    void take(List<Path> paths);
  }

  /** The first project among the paths takes the document's place, and the rest are added to it. */
  public static void open(String name, List<Path> paths) {
    Job.start(name, _ -> route(name, paths), Runnable::run);
  }

  /** Adds what a plugin reads in a way of its own. */
  public static void open(String name, Function<Progress, Imported> reading) {
    Job.start(name, job -> framed(List.of(reading.apply(job))), opened -> add(name, opened));
  }

  /** Adds what a folder holds, and then does more. */
  public static void openThen(String name, Path folder, Runnable then) {
    Job.start(
        name,
        job -> read(name, List.of(folder), List.of(), TextOptions.NONE, job),
        adding -> {
          adding.run();
          then.run();
        });
  }

  private static void add(String name, List<Path> paths) {
    add(name, paths, List.of(), TextOptions.NONE);
  }

  /** Goes on after the paths that are done. The options are for the first of the others. */
  private static void add(String name, List<Path> paths, List<Imported> done, TextOptions options) {
    if (paths.isEmpty()) {
      return;
    }
    Job.start(name, job -> read(name, paths, done, options, job), Runnable::run);
  }

  /** Returns what the Swing thread then does. */
  private static Runnable route(String name, List<Path> paths) {
    for (Diversion diversion : Services.all(Diversion.class)) {
      if (diversion.wants(paths)) {
        return () -> diversion.take(paths);
      }
    }
    Optional<Path> project = paths.stream().filter(Project::is).findFirst();
    return () ->
        project.ifPresentOrElse(
            file ->
                ProjectOpener.open(
                    file,
                    () -> add(name, paths.stream().filter(path -> !path.equals(file)).toList())),
            () -> add(name, paths));
  }

  /** Returns what the Swing thread then does: add what was read, or ask about a file's columns. */
  private static Runnable read(
      String name, List<Path> paths, List<Imported> done, TextOptions options, Progress progress) {
    List<Imported> results = new ArrayList<>(done);
    for (int i = done.size(); i < paths.size(); i++) {
      try {
        results.add(
            Formats.read(
                paths.get(i),
                i == done.size() ? options : TextOptions.NONE,
                progress.part((double) i / paths.size(), (i + 1.0) / paths.size())));
      } catch (UnclearColumns unclear) {
        return () ->
            ColumnChoice.ask(unclear.question())
                .ifPresentOrElse(
                    answer -> add(name, paths, results, answer),
                    () -> Messages.status(name + " was cancelled. Nothing has changed."));
      }
    }
    Opened opened = framed(results);
    return () -> {
      paths.forEach(RecentFiles::add);
      add(name, opened);
    };
  }

  private static Opened framed(List<Imported> results) {
    List<Placed> layers =
        new Scene(results.stream().flatMap(result -> result.scene().groups().stream()).toList())
            .visible();
    Orbit view = Framing.opening(layers);
    rehearse(layers, view.eye(640, 360));
    return new Opened(results, view, Framing.subject(layers));
  }

  /** In a large cloud, the user's first pick and lasso would otherwise wait for the compiler. */
  private static void rehearse(List<Placed> layers, Eye eye) {
    for (Placed large :
        layers.stream()
            .filter(
                placed -> placed.layer() instanceof PointCloud && placed.layer().count() > LARGE)
            .limit(1)
            .toList()) {
      Placed some =
          Placed.alone(
              large
                  .item()
                  .points()
                  .only(Rows.of(Rows.NONE.complement(large.layer().count()).sample(LARGE / 8))));
      for (int round = 0; round < 8; round++) {
        var _ = Picker.pick(List.of(some), eye, 320, 180, 2);
        var _ = new ScreenRegion(new Ellipse2D.Double(100, 50, 440, 260), eye).surface(some);
      }
    }
  }

  private static void add(String name, Opened opened) {
    List<Imported> results = opened.results;
    Workspace workspace = Workspace.get();
    List<Item> items = results.stream().flatMap(result -> result.scene().items()).toList();
    boolean pristine = Projects.get().isPristine();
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
              for (Group group :
                  results.stream().flatMap(result -> result.scene().groups().stream()).toList()) {
                next = next.with(fitted ? withoutPoints(group) : group);
              }
              return next;
            });
    if (pristine) {
      Projects.get().markPristine();
    }
    workspace.choose(items.reversed().stream().limit(1).toList());
    Viewer.viewport().requestFocusInWindow();
    // A model is opened to be put into the scene, so the camera stays on that.
    boolean meshes = !first && items.stream().allMatch(item -> item.layer() instanceof MeshLayer);

    if (first || items.stream().anyMatch(item -> item.layer() instanceof CameraLayer)) {
      Viewer.viewport().setOrbit(opened.view);
    } else if (!meshes) {
      Viewer.frame(opened.bulk);
    }
    Messages.status(
        "Opened "
            + results.stream()
                .flatMap(result -> result.scene().groups().stream())
                .map(Group::name)
                .collect(Collectors.joining(", "))
            + (meshes ? ". K drops it onto a surface, and F looks at it." : "."));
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
