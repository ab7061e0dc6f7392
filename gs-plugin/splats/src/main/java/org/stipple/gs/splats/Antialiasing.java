package org.stipple.gs.splats;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.stipple.formats.Note;
import org.stipple.formats.ply.Ply;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Table;

/**
 * The mark of splats that were trained to fade as they are widened to a pixel. It is a column, so
 * that it holds through a merge.
 */
public final class Antialiasing {
  /**
   * The variance, in square pixels, by which a splat is widened as it fades; 0 for one that does
   * not fade.
   */
  public static final String COLUMN = "antialiasing";

  /** The variance by which a splat without the mark is widened. */
  public static final float USUAL = 0.3f;

  /** That of Mip-Splatting. */
  public static final float MIP = 0.1f;

  private static final Map<Float, String> COMMENTS =
      Map.of(MIP, "SplatRenderMode: mip", USUAL, "postshot.anti_aliasing=1");

  private Antialiasing() {}

  public static Optional<Column> of(Table splats) {
    return Optional.ofNullable(splats.columns().get(COLUMN));
  }

  /**
   * For a renderer that widens every splat by the usual variance: the logits with which the marked
   * ones then cover as much as they should. Empty if there is no mark.
   */
  public static Optional<float[]> fadedOpacities(SplatLayer splats, Camera camera) {
    return of(splats.table())
        .map(
            marks -> {
              Ellipsoids shapes = new Ellipsoids(splats);
              Matrix4d toCamera = camera.pose().matrix();
              float[] logits = splats.table().column(SplatLayer.OPACITY).toFloats();
              IntStream.range(0, logits.length)
                  .parallel()
                  .filter(row -> marks.get(row) > 0)
                  .forEach(
                      row -> {
                        Vector3d seen = toCamera.transformPosition(splats.position(row));
                        Matrix3d axes =
                            new Matrix3d()
                                .set(camera.pose().rotation())
                                .rotate(shapes.turn(row))
                                .scale(shapes.sizes(row));
                        Vector3d x =
                            axes.transformTranspose(new Vector3d(1, 0, -seen.x / seen.z))
                                .mul(camera.fx() / seen.z);
                        Vector3d y =
                            axes.transformTranspose(new Vector3d(0, 1, -seen.y / seen.z))
                                .mul(camera.fy() / seen.z);
                        double bare = x.cross(y, new Vector3d()).lengthSquared();
                        double opacity =
                            shapes.opacity(row)
                                * Math.sqrt(
                                    bare
                                        / (bare
                                            + USUAL
                                                * (x.lengthSquared() + y.lengthSquared() + USUAL)));
                        logits[row] =
                            SplatLayer.logit(opacity > 1e-9 ? Math.min(opacity, 1 - 1e-7) : 1e-9);
                      });
              return logits;
            });
  }

  /** The mark that a PLY's comments give, if any. */
  public static Optional<Float> inComments(List<String> comments) {
    return COMMENTS.entrySet().stream()
        .filter(
            mark ->
                comments.stream()
                    .anyMatch(
                        comment ->
                            comment
                                .replace(" ", "")
                                .equalsIgnoreCase(mark.getValue().replace(" ", ""))))
        .map(Map.Entry::getKey)
        .min(Float::compare);
  }

  /** The comment by which other programs know a mark. */
  public static Optional<String> comment(float mark) {
    return Optional.ofNullable(COMMENTS.get(mark));
  }

  /** The mark that all rows have, which is 0 for none. Empty if they differ. */
  public static Optional<Float> shared(Table splats) {
    Column column = of(splats).orElse(null);
    if (column == null || column.size() == 0) {
      return Optional.of(0f);
    }
    float first = column.getFloat(0);
    return IntStream.range(0, column.size()).allMatch(row -> column.getFloat(row) == first)
        ? Optional.of(first)
        : Optional.empty();
  }

  /** Puts a comment in place of the column, as other programs expect, if all rows have one mark. */
  public static Ply toComments(Ply ply, List<Note> notes) {
    Optional<Float> mark = shared(ply.vertices());
    if (mark.isEmpty()) {
      notes.add(
          Note.warning(
              "Only some of the splats were trained with antialiasing. Stipple draws each as it was trained; other programs draw all without."));
      return ply;
    }
    return new Ply(
        ply.vertices().without(COLUMN),
        Stream.concat(ply.comments().stream(), comment(mark.get()).stream()).toList());
  }
}
