package org.stipple.scene.mesh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Bounds;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Similarity;

/**
 * Triangles with their materials. It is moved as a whole, and its count is that of its vertices.
 *
 * @param up the way up that its format has by custom, in the coordinates of its file
 */
public record MeshLayer(List<MeshPart> parts, Vector3dc up) implements Layer {
  /** The ways to draw it: as its materials say, all lit, and all unlit. */
  public static final String OWN = "as in its file";

  public static final String LIT = "lit";
  public static final String UNLIT = "unlit";

  public MeshLayer {
    parts = List.copyOf(parts);
  }

  /** Whether the light shades a material that is drawn in a style. */
  public static boolean isLit(Finish finish, String style) {
    return style.equals(LIT) || (!style.equals(UNLIT) && finish.lit());
  }

  @Override
  public String kind() {
    return "mesh";
  }

  @Override
  public int count() {
    return parts.stream().mapToInt(part -> part.vertices().count()).sum();
  }

  public int triangles() {
    return parts.stream().mapToInt(MeshPart::triangles).sum();
  }

  @Override
  public String counted() {
    return String.format(Locale.ROOT, "%,d triangle%s", triangles(), triangles() == 1 ? "" : "s");
  }

  @Override
  public List<String> styles() {
    return List.of(OWN, LIT, UNLIT);
  }

  @Override
  public Optional<Bounds> bounds() {
    return parts.stream().flatMap(part -> part.vertices().bounds().stream()).reduce(Bounds::union);
  }

  @Override
  public MeshLayer mapped(Similarity map) {
    return map.isIdentity()
        ? this
        : new MeshLayer(
            parts.stream()
                .map(
                    part ->
                        new MeshPart(
                            (PointCloud) part.vertices().mapped(map),
                            part.corners(),
                            part.finish()))
                .toList(),
            up.rotate(map.rotation(), new Vector3d()));
  }

  /** All its vertices, with their columns. It must have a part. */
  public PointCloud vertices() {
    return parts.stream()
        .map(MeshPart::vertices)
        .reduce((all, more) -> all.joined(more.mapped(Similarity.IDENTITY, all.origin())))
        .orElseThrow();
  }

  @Override
  public Map<String, Object> details() {
    Map<String, Object> details = new LinkedHashMap<>();
    if (count() > 0 && parts.stream().allMatch(part -> part.vertices().hasColour())) {
      details.put(
          "meanRgb",
          PointCloud.RGB.stream()
              .map(
                  channel ->
                      parts.stream()
                              .map(part -> part.vertices().table().column(channel))
                              .flatMapToDouble(
                                  column ->
                                      IntStream.range(0, column.size()).mapToDouble(column::get))
                              .sum()
                          / count())
              .toList());
    }
    details.put("triangles", triangles());
    return details;
  }
}
