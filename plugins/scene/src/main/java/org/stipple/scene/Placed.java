package org.stipple.scene;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** An item, and the map from the coordinates of its file into the world. */
public record Placed(Item item, Similarity toWorld) {
  /** A layer by itself, where its file has it. */
  public static Placed alone(Layer layer) {
    return new Placed(Item.of("", layer), Similarity.IDENTITY);
  }

  public Layer layer() {
    return item.layer();
  }

  /** Where a row is in the world. */
  public Vector3d position(int row) {
    return toWorld.apply(item.points().position(row));
  }

  /** Where up to so many of some rows are in the world, scattered among them. */
  public List<Vector3d> sample(Rows rows, int most) {
    return Arrays.stream(rows.sample(most)).mapToObj(this::position).toList();
  }

  /**
   * The middle of the bulk of its selected rows, or without any of the whole layer, in the world.
   */
  public Vector3d middle() {
    List<Vector3d> places =
        layer() instanceof PointLayer
            ? sample(item.scope(), 1024)
            : layer().bounds().stream().map(bounds -> toWorld.apply(bounds.centre())).toList();
    return places.isEmpty()
        ? new Vector3d(toWorld.translation())
        : Percentiles.corner(places, 0.05).add(Percentiles.corner(places, 0.95)).div(2);
  }

  /** The layer as the world has it, which is how it is exported. */
  public Layer baked() {
    return layer().mapped(toWorld);
  }

  /**
   * The eight corners of its box, in the world. Bits 0, 1 and 2 of an index say which end of x, y
   * and z it is.
   */
  public List<Vector3d> corners() {
    return layer().bounds().stream()
        .flatMap(
            box ->
                IntStream.range(0, 8)
                    .mapToObj(
                        k ->
                            toWorld.apply(
                                new Vector3d(
                                    ((k & 1) == 0 ? box.min() : box.max()).x(),
                                    ((k & 2) == 0 ? box.min() : box.max()).y(),
                                    ((k & 4) == 0 ? box.min() : box.max()).z()))))
        .toList();
  }
}
