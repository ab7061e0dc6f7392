package org.stipple.gs.training;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Frame;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Step;
import org.stipple.kernels.api.Target;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/**
 * Fits reduced splats to pictures of the original, from a new view in each step. It needs no
 * photos, and cannot learn a few views by heart.
 */
final class Refit {
  private static final float SSIM_WEIGHT = 0.2f;

  /** The rates fall to this share. */
  private static final double FINAL_RATE = 0.05;

  private final SplatLayer original;
  private final Viewpoints viewpoints;

  Refit(SplatLayer original, Viewpoints viewpoints) {
    // A step cannot fade splats as the mark asks, so both sides are drawn without it.
    Table shown = original.only(viewpoints.shown(original)).table();
    this.original = original.withTable(shown.without(Antialiasing.COLUMN));
    this.viewpoints = viewpoints;
  }

  /** The harmonics above degree 0 change only if that is asked for. */
  SplatLayer run(SplatLayer splats, int steps, boolean harmonics, Progress progress) {
    return (SplatLayer)
        splats.changed(
            viewpoints.shown(splats), shown -> fit((SplatLayer) shown, steps, harmonics, progress));
  }

  private SplatLayer fit(SplatLayer splats, int steps, boolean harmonics, Progress progress) {
    Layout layout = new Layout(splats.shDegree(), true);
    try (SplatDrawer drawer = new SplatDrawer(original);
        Session session = open(splats, layout)) {
      // So that no result depends on the scene's unit.
      float[] reach = new float[splats.count()];
      Arrays.fill(reach, (float) viewpoints.distance());
      session.write(layout.positionRate(), reach);
      for (int done = 0; done < steps; done++) {
        progress.advance("Refitting", (double) done / steps);
        Camera camera = viewpoints.view(done);
        int background = new Noise(0).at(done, 1).nextInt(1 << 24);
        aim(session, splats, camera, over(drawer.draw(camera, true), background));
        Step.Rates rates = rates((double) done / steps, harmonics);
        session.step(step(done + 1, splats.shDegree(), SSIM_WEIGHT, rates, background));
      }
      float[][] planes =
          IntStream.range(0, layout.parameters()).mapToObj(session::read).toArray(float[][]::new);
      return Transfer.layer(splats.table(), planes, splats.shDegree(), splats.origin());
    }
  }

  /** A step on the one view, with no filter and no restraint. */
  static Step step(int number, int degree, float ssimWeight, Step.Rates rates, int background) {
    Step.Hindrance behind = new Step.Hindrance(background, 0, 0, 0, 0);
    return new Step(number, 0, degree, ssimWeight, 0, rates, false, 0, behind);
  }

  /** A session that trains, with one view for {@link #aim} to replace. */
  static Session open(SplatLayer splats, Layout layout) {
    Target none = new Target(new Lens(1, 1, 1, 1, 0, 0, 1), new int[1], null);
    Session session = Backends.cpu().open(layout, splats.count(), List.of(none));
    Transfer.upload(splats, session);
    return session;
  }

  static void aim(Session session, SplatLayer splats, Camera camera, int[] rgb) {
    Lens lens = Transfer.lens(camera, splats.nearPlane(camera.pose().centre()));
    session.retarget(List.of(new Target(lens, rgb, null)));
    session.writePose(0, Transfer.floats(camera.pose().relativeTo(splats.origin())));
  }

  private static Step.Rates rates(double share, boolean harmonics) {
    float ease = (float) StrictMath.pow(FINAL_RATE, share);
    float rest = harmonics ? 0.001f : 0;
    return new Step.Rates(
        ease * 1e-4f, ease * 0.04f, ease * 0.01f, ease * 0.1f, ease * 0.014f, ease * rest, 0, 0);
  }

  /** On a colour, so that what was solid stays solid, and what was clear stays clear. */
  private static int[] over(Frame frame, int background) {
    float[][] planes = frame.planes();
    float red = (background >> 16) / 255f;
    float green = ((background >> 8) & 0xff) / 255f;
    float blue = (background & 0xff) / 255f;
    int[] rgb = new int[planes[0].length];
    Arrays.parallelSetAll(
        rgb,
        i -> {
          float clear = 1 - planes[Frame.COVERAGE][i];
          return Picture.pack(
              planes[0][i] + clear * red,
              planes[1][i] + clear * green,
              planes[2][i] + clear * blue);
        });
    return rgb;
  }
}
