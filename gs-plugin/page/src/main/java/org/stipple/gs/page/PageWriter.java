package org.stipple.gs.page;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.SceneWriter;
import org.stipple.formats.film.PathFile;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.scene.Camera;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.Setting;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/**
 * Pages for the command line, where a view has a name.
 *
 * @param moved what has been done to the scene since the cameras and the path were made
 */
public record PageWriter(Options options, Similarity moved) implements SceneWriter {
  private static final Path NONE = Path.of("");

  /** What is not given is empty. */
  public record Options(
      @Setting("The page") PageSettings page,
      @Setting("The capture that has the camera.") Path cameras,
      @Setting("The photo, of --cameras or of an input, at which a page opens.") String view,
      @Setting("Keyframes that the editor saved, for a page to play.") Path path) {
    public static final Options DEFAULT = new Options(PageSettings.DEFAULT, NONE, "", NONE);
  }

  public PageWriter() {
    this(Options.DEFAULT, Similarity.IDENTITY);
  }

  @Override
  public boolean claims(Path target) {
    return Formats.nameOf(target).toLowerCase(Locale.ROOT).matches("(?s).*\\.html?");
  }

  @Override
  public Optional<Record> settings() {
    return Optional.of(options);
  }

  @Override
  public SceneWriter with(Record settings, Similarity move) {
    return new PageWriter((Options) settings, move);
  }

  @Override
  public List<Note> write(Scene scene, @Nullable Orbit view, Path target, Progress progress) {
    List<Note> notes = new ArrayList<>();
    List<Placed> layers = scene.visible();
    Scene shown =
        options.path.equals(NONE)
            ? scene
            : scene.withPath(PathFile.read(options.path).mapped(moved));
    Page page =
        options.cameras.equals(NONE) && options.view.isEmpty()
            ? new Page(shown, view == null ? Framing.opening(layers) : view)
            : throughCamera(shown, view, target, notes);
    notes.addAll(page.write(options.page, target, progress));
    return notes;
  }

  /** As {@code render} has that camera. The scene's own view only says which way is up. */
  private Page throughCamera(Scene scene, @Nullable Orbit view, Path target, List<Note> notes) {
    List<Placed> layers = scene.visible();
    boolean isOwn = options.cameras.equals(NONE);
    Orbit opening =
        isOwn
            ? Framing.opening(layers)
            : Framing.opening(
                layers, CaptureReader.cameras(options.cameras).stream().map(this::moved).toList());
    if (options.view.isEmpty()) {
      return new Page(scene, opening);
    }
    Camera camera =
        isOwn
            ? ownCamera(scene, target)
            : moved(CaptureReader.camera(options.cameras, options.view, notes));
    double depth = Framing.depthFrom(camera, Framing.subject(layers));
    return new Page(
        scene,
        (view == null ? opening : view).through(camera, depth > 0 ? depth : opening.distance()),
        Framing.nearPlane(layers, camera.pose().centre()));
  }

  private Camera ownCamera(Scene scene, Path target) {
    for (Item item : scene.items().toList()) {
      for (View each : item.layer() instanceof Views views ? views.list() : List.<View>of()) {
        if (each.name().equals(options.view)) {
          return each.camera().withPose(scene.place(item).toWorld().apply(each.camera().pose()));
        }
      }
    }
    throw new StippleException(
        target, "no input has a view named " + options.view + "; give its capture with --cameras");
  }

  private Camera moved(Camera camera) {
    return camera.withPose(moved.apply(camera.pose()));
  }
}
