package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;

/** A writer of splats. A splat with a NaN is never written. */
public interface SplatWriter extends LayerWriter {
  /** The splats are finite, and in a PLY's axes. */
  void write(SplatLayer splats, OutputStream out, List<Note> notes, Progress progress)
      throws IOException;

  /** The opacity in 0..255 that has a logit. */
  static int opacityByte(double logit) {
    return Range.UNIT.step(1 / (1 + Math.exp(-logit)), 255);
  }

  @Override
  default boolean writes(Class<? extends Layer> kind) {
    return kind == SplatLayer.class;
  }

  @Override
  default List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    SplatLayer splats = (SplatLayer) layer;
    if (!Range.FINITE
        .rowsOutside(splats.columns(SplatLayer.columnNames(splats.shDegree())))
        .isEmpty()) {
      throw new IOException("not written, because some splats have values that are not finite");
    }
    List<Note> notes = new ArrayList<>();
    write(splats, out, notes, progress);
    return notes;
  }
}
