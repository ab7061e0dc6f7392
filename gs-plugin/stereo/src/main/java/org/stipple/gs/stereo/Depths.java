package org.stipple.gs.stereo;

import java.util.List;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;

/** What training needs of the matched photos, once it has its points. */
public record Depths(List<Planes> views) {
  /** A {@link Relief}'s cells, with their colours and the camera for which they are. */
  @SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
  public record Planes(
      Camera camera,
      Picture colours,
      float[] nearness,
      float[] across,
      float[] down,
      float[] slack) {
    static Planes of(Relief relief) {
      return new Planes(
          relief.sight.camera,
          relief.sight.colours(),
          relief.nearness,
          relief.across,
          relief.down,
          relief.slack);
    }

    private Relief relief() {
      return new Relief(new Sight(camera, colours), nearness, across, down, slack);
    }
  }

  /** A backdrop that stays behind the trained splats in every photo. */
  public PointCloud shell(List<Drawn> drawn) {
    return Shell.of(views.stream().map(Planes::relief).toList(), drawn);
  }

  /**
   * A view's depth at any size, row after row, and a weight that makes its error relative and is
   * lower where it is less sure.
   */
  public float[][] depth(int view, int width, int height) {
    Relief relief = views.get(view).relief();
    float[][] depth = new float[2][width * height];
    for (int pixel = 0; pixel < width * height; pixel++) {
      float u = (pixel % width + 0.5f) / width * relief.sight.camera.width();
      float v = (Math.floorDiv(pixel, width) + 0.5f) / height * relief.sight.camera.height();
      int cell = relief.sight.cellAt(u, v);
      float nearness = relief.at(cell, u, v);
      depth[0][pixel] = 1 / nearness;
      depth[1][pixel] =
          relief.isSure(cell) ? nearness * Math.min(1, 0.01f * nearness / relief.slack[cell]) : 0;
    }
    return depth;
  }
}
