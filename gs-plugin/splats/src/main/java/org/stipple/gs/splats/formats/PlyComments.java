package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.formats.Imported;
import org.stipple.formats.Note;
import org.stipple.formats.ply.Ply;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Group;
import org.stipple.scene.view.Upright;

/** What the comments of a PLY say of its splats. A SOG may carry them along. */
record PlyComments(List<String> lines) {
  /** What must be added to each position. */
  private static final String ORIGIN = "stipple origin ";

  private static final String VERTICAL = "vertical axis:";

  /** The comment that holds an origin, of which the user is warned. */
  static String origin(SplatLayer splats, List<Note> notes) {
    String origin = splats.origin().x() + " " + splats.origin().y() + " " + splats.origin().z();
    notes.add(
        Note.warning(
            "Floats cannot hold positions this far out, so the splats are written relative to "
                + origin
                + ". Stipple restores that on reading; other programs do not."));
    return ORIGIN + origin;
  }

  /** The comment that holds a way up. */
  static String vertical(Vector3dc up) {
    return "Vertical axis: "
        + (up.distance(0, 0, 1) < 1e-9 ? "z" : up.x() + " " + up.y() + " " + -up.z());
  }

  boolean saysFlat() {
    return lines.stream().anyMatch(line -> line.equalsIgnoreCase("SplatRenderMode: 2dgs"));
  }

  Imported imported(Path file, SplatBuilder builder, List<Note> notes) throws IOException {
    Antialiasing.inComments(lines).ifPresent(builder::markAntialiased);
    SplatLayer splats = builder.build(file, notes);
    Vector3d origin = Ply.vector(lines, ORIGIN).orElseGet(Vector3d::new).add(splats.origin());
    if (!origin.isFinite()) {
      throw new IOException("the origin in its comment is not finite");
    }
    Group group = Imported.of(file, splats.withOrigin(origin), notes).group();
    return new Imported(
        up().map(up -> group.map(item -> item.withAttachment(new Upright(up)))).orElse(group),
        notes);
  }

  /** Empty where it is the usual one, or makes no sense. */
  private Optional<Vector3d> up() {
    return lines.stream()
        .map(line -> line.toLowerCase(Locale.ROOT))
        .filter(line -> line.startsWith(VERTICAL))
        .flatMap(line -> direction(line.substring(VERTICAL.length()).strip()).stream())
        .filter(Vector3d::isFinite)
        .findFirst();
  }

  /**
   * nerfstudio's z is up. Brush writes y for files whose y points down, or else its cameras' way up
   * with z negated.
   */
  private static Optional<Vector3d> direction(String text) {
    if (text.equals("x") || text.equals("z")) {
      return Optional.of(new Vector3d().setComponent(text.charAt(0) - 'x', 1));
    }
    try {
      return Ply.vector(List.of(text), "").map(up -> up.mul(1, 1, -1).normalize());
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
