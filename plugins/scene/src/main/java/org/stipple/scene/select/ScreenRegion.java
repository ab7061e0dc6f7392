package org.stipple.scene.select;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Placed;
import org.stipple.scene.Rows;

/** The pixels inside a shape. */
public final class ScreenRegion {
  private final Eye eye;
  private final int width;
  private final int height;
  private final byte[] inside;

  public ScreenRegion(Shape shape, Eye eye) {
    this.eye = eye;
    width = eye.camera().width();
    height = eye.camera().height();
    BufferedImage mask = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D graphics = mask.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.fill(shape);
    graphics.dispose();
    inside = ((DataBufferByte) mask.getRaster().getDataBuffer()).getData();
  }

  /** The rows whose centres lie in it, however deep. */
  public Rows through(Placed placed) {
    return find(placed, null);
  }

  /** Only those of them on the surface that is seen. */
  public Rows surface(Placed placed) {
    return find(placed, SurfaceMap.of(placed, eye));
  }

  private Rows find(Placed placed, @Nullable SurfaceMap surface) {
    long[] words = new long[Math.ceilDiv(placed.layer().count(), Long.SIZE)];
    Projected.forBlocks(
        placed,
        eye,
        block -> {
          for (int i = 0, row = block.first; i < block.count; i++, row++) {
            float u = block.u[i];
            float v = block.v[i];
            if (u >= 0
                && u < width
                && v >= 0
                && v < height
                && inside[((int) v) * width + (int) u] != 0
                && (surface == null || surface.shows(row, (int) u, (int) v, block.depth[i]))) {
              words[row / Long.SIZE] |= 1L << row;
            }
          }
        });
    return Rows.ofWords(words).minus(placed.item().hidden());
  }
}
