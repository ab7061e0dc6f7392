package org.stipple.viewport;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Services;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Frame;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;

/** The viewport's own path, with no window. A large picture is drawn in tiles. */
public final class GlRenderer implements StillRenderer {
  private final int tile;

  public GlRenderer() {
    this(4000);
  }

  /** With tiles of at most so many pixels a side. */
  public GlRenderer(int tile) {
    this.tile = tile;
  }

  @Override
  public String name() {
    return "gl";
  }

  @Override
  public boolean draws(Layer layer) {
    return layer.count() == 0
        || Services.all(LayerRenderer.class).stream()
            .anyMatch(renderer -> renderer.draws(Item.of("", layer)));
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public Studio open(Setup setup) {
    Frames frames = new Frames();
    Engine engine = frames.engine();
    return new Studio() {
      @Override
      public Still take(Eye eye, boolean withDepth, Progress progress) {
        engine.show(setup);
        return tiled(engine, setup.pointSize(), eye, withDepth, progress);
      }

      @Override
      public Frame watch(Eye eye, boolean moving) {
        return frames.draw(setup, eye, null, moving, () -> false).orElseThrow();
      }

      @Override
      public void close() {
        frames.close();
      }
    };
  }

  private Still tiled(
      Engine engine, double pointSize, Eye eye, boolean withDepth, Progress progress) {
    Camera whole = eye.camera();
    int across = Math.ceilDiv(whole.width(), tile);
    int tiles = across * Math.ceilDiv(whole.height(), tile);
    int width = Math.ceilDiv(whole.width(), across);
    int height = Math.ceilDiv(whole.height(), tiles / across);
    // A point is left out whole if its centre is, and eye-dome lighting looks at neighbours.
    int margin = tiles == 1 ? 0 : 2 + (int) pointSize;
    int wide = width + 2 * margin;
    int high = height + 2 * margin;
    Demands demands =
        new Demands(
            false,
            0,
            withDepth,
            (float) whole.width() / wide,
            (float) whole.height() / high,
            progress::isCancelled);
    int[] rgb = new int[tiles == 1 ? 0 : whole.width() * whole.height()];
    Column.Builder depth = Column.builder(ScalarType.FLOAT32, withDepth ? rgb.length : 0);
    for (int k = 0; k < tiles; k++) {
      progress.advance("Drawing", (double) k / tiles);
      int left = k % across * width;
      int top = k / across * height;
      Camera part =
          new Camera(
              wide,
              high,
              whole.fx(),
              whole.fy(),
              whole.cx() - left + margin,
              whole.cy() - top + margin,
              whole.pose());
      Still still =
          engine
              .draw(
                  new Eye(part, eye.focus(), eye.orthographic()),
                  new Engine.Look(pointSize, null, 1, 1),
                  demands)
              .orElseThrow(CancellationException::new);
      if (tiles == 1) {
        return still;
      }
      for (int y = 0; y < Math.min(height, whole.height() - top); y++) {
        int from = (y + margin) * wide + margin;
        int to = (top + y) * whole.width() + left;
        int length = Math.min(width, whole.width() - left);
        System.arraycopy(still.picture().rgb(), from, rgb, to, length);
        still
            .depth()
            .ifPresent(
                values ->
                    IntStream.range(0, length)
                        .forEach(x -> depth.set(to + x, values.get(from + x))));
      }
    }
    return new Still(
        new Picture(whole.width(), whole.height(), rgb),
        withDepth ? Optional.of(depth.build()) : Optional.empty());
  }
}
