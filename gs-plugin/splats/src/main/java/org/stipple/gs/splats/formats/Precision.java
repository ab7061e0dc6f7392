package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.joml.Vector3d;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Similarity;

/** How finely positions must be written, which the splats' own size decides. */
public final class Precision {
  private Precision() {}

  /** The logarithm of each row's largest standard deviation. */
  static IntToDoubleFunction logSizes(SplatLayer splats) {
    Column[] scale = splats.columns(SplatLayer.SCALE);
    return row -> Math.max(scale[0].get(row), Math.max(scale[1].get(row), scale[2].get(row)));
  }

  /** The median of the largest standard deviations; 1 where there are no splats. */
  static double typicalSize(SplatLayer splats) {
    return splats.count() == 0
        ? 1
        : Math.exp(Percentiles.of(splats.count(), logSizes(splats), 0.5));
  }

  /** With the origin put into the positions. Fails if floats would spoil them. */
  public static SplatLayer aboutZero(SplatLayer splats) throws IOException {
    if (!floatsSuffice(splats)) {
      throw new IOException(tooFar(splats.origin().length()));
    }
    return (SplatLayer) splats.mapped(Similarity.IDENTITY, new Vector3d());
  }

  /** The same for a PLY, which keeps a far origin in a comment. */
  static SplatLayer aboutZeroOrComment(SplatLayer splats, List<String> comments, List<Note> notes)
      throws IOException {
    if (floatsSuffice(splats)) {
      return aboutZero(splats);
    }
    comments.add(PlyComments.origin(splats, notes));
    return splats;
  }

  static String tooFar(double reach) {
    return "not written, because this format cannot place such small splats "
        + Math.round(reach)
        + " units from the origin; move them nearer, delete far strays, or write a PLY";
  }

  /** Whether the step between floats at the origin is under half the size of a typical splat. */
  public static boolean floatsSuffice(SplatLayer splats) {
    return splats.origin().length() == 0
        || Math.ulp((float) splats.origin().length()) < typicalSize(splats) / 2;
  }
}
