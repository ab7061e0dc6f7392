package org.stipple.gs.training;

import java.util.Arrays;
import java.util.List;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Frame;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;

/** Draws one set of splats from any number of cameras, with the CPU's rasteriser. */
public final class SplatDrawer implements AutoCloseable {
  private final SplatLayer splats;
  private final Session session;

  public SplatDrawer(SplatLayer splats) {
    this.splats = splats;
    session = Backends.cpu().open(new Layout(splats.shDegree(), false), splats.count(), List.of());
    Transfer.upload(splats, session);
  }

  /** The camera is in the coordinates of the splats' file. */
  public Frame draw(Camera camera, boolean withDepth) {
    Antialiasing.fadedOpacities(splats, camera)
        .ifPresent(logits -> session.write(Layout.OPACITY, logits));
    return session.render(
        Transfer.lens(camera, splats.nearPlane(camera.pose().centre())),
        Transfer.floats(camera.pose().relativeTo(splats.origin())),
        withDepth);
  }

  public static Picture picture(Frame frame) {
    float[][] planes = frame.planes();
    int[] rgb = new int[planes[0].length];
    Arrays.setAll(rgb, i -> Picture.pack(planes[0][i], planes[1][i], planes[2][i]));
    return new Picture(frame.width(), frame.height(), rgb);
  }

  @Override
  public void close() {
    session.close();
  }
}
