package org.stipple.gs.page;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Writers;
import org.stipple.formats.gltf.GlbWriter;
import org.stipple.formats.project.Unavailable;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.gs.splats.formats.Axes;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/**
 * What a scene shows, as a web page that opens at a view.
 *
 * @param near the depth up to which that view shows nothing
 */
public record Page(Scene scene, Orbit view, double near) {
  /**
   * The page has a frame of its own, in which the view's target is the origin and this far away. So
   * the viewer's floats and thresholds suit a scene of any place and size.
   */
  private static final double DISTANCE = 10;

  private static final String SURFACES = "surfaces";

  /** With the viewport's near plane. */
  public Page(Scene scene, Orbit view) {
    this(scene, view, view.withOrthographic(false).eye(1, 1).near());
  }

  /** Why no page can be written, if Stipple was built without the viewer. */
  public static Optional<String> obstacle() {
    return Html.TEMPLATE != null
        ? Optional.empty()
        : Optional.of(
            "A page's viewer comes from npm, which was missing or offline when Stipple was built."
                + " Install Node.js with npm, and run './mvnw -P quick package' in the checkout.");
  }

  /** Replaces the target whole or not at all, and returns what users should know. */
  public List<Note> write(PageSettings settings, Path target, Progress progress) {
    if (obstacle().isPresent()) {
      throw new StippleException(target, obstacle().orElseThrow());
    }
    List<Note> notes = new ArrayList<>(Unavailable.warnings(scene));
    Shown shown = Shown.of(scene, notes);
    if (shown.splats().isEmpty() && shown.surfaces().isEmpty()) {
      throw new StippleException(target, "no splats, mesh or points are shown");
    }
    String title =
        settings.title().isBlank()
            ? Formats.nameOf(target).replaceFirst("\\.\\w+$", "")
            : settings.title();
    OutputFile.write(
        target,
        out -> Html.write(out, title, html -> parts(shown, settings, html, notes, progress)));
    return notes.stream().distinct().toList();
  }

  private void parts(
      Shown shown, PageSettings settings, Html html, List<Note> notes, Progress progress)
      throws IOException {
    Similarity toPage = centring(view);
    String format = settings.packing().name().toLowerCase(Locale.ROOT);
    double steps = shown.splats().size() + (shown.surfaces().isEmpty() ? 0 : 1);
    List<Plan.Splats> files = new ArrayList<>();
    for (Shown.Splats splats : shown.splats()) {
      // The formats are most exact near their origin, and for splats of a usual size.
      Similarity toFile = centring(Framing.around(view, Framing.subject(splats.layers())));
      SplatLayer merged =
          SplatMerge.of(splats.layers().stream().map(each -> inFile(each, toFile)).toList());
      Progress part = progress.part(files.size() / steps, (files.size() + 1) / steps);
      String name = "splats" + files.size();
      html.part(
          name,
          out ->
              notes.addAll(
                  Writers.writerOf(SplatLayer.class, Path.of(name + "." + format))
                      .write(merged, out, part)));
      Axes axes = settings.packing() == PageSettings.Packing.SPZ ? Axes.RUB : Axes.RDF;
      files.add(
          new Plan.Splats(
              name,
              format,
              splats.antialiasing(),
              Plan.Place.of(axes.toPly().then(toFile.inverse()).then(toPage))));
    }
    List<Layer> surfaces =
        shown.surfaces().stream()
            .map(placed -> placed.layer().mapped(placed.toWorld().then(toPage)))
            .toList();
    if (!surfaces.isEmpty()) {
      Progress part = progress.part(files.size() / steps, 1);
      // Its notes are of columns that are not drawn.
      html.gzipped(
          SURFACES,
          out ->
              GlbWriter.write(surfaces, false, texture -> WebTexture.of(texture, part), out, part));
    }
    Plan plan =
        new Plan(
            files,
            surfaces.isEmpty() ? "" : SURFACES,
            surfaces.stream().anyMatch(MeshLayer.class::isInstance),
            Plan.Light.of(scene.lighting(), view.up()),
            Plan.numbers(view.up()),
            near / view.distance(),
            Plan.Shot.of(view, toPage),
            Plan.moments(scene.path(), toPage),
            scene.path().loops());
    html.gzipped("plan", out -> out.write(Json.of(plan).getBytes(StandardCharsets.UTF_8)));
  }

  private static SplatLayer inFile(Placed placed, Similarity toFile) {
    return (SplatLayer)
        placed.item().points().mapped(placed.toWorld().then(toFile), new Vector3d());
  }

  private static Similarity centring(Orbit orbit) {
    double scale = DISTANCE / orbit.distance();
    return new Similarity(scale, new Quaterniond(), orbit.target().mul(-scale, new Vector3d()));
  }
}
