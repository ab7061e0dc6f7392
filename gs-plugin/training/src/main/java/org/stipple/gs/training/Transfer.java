package org.stipple.gs.training;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Table;

/** Converts between the document's types and a back end's. */
final class Transfer {
  /** The near plane, as a share of the scene's depth. */
  static final float NEAR = 0.01f;

  private Transfer() {}

  static Lens lens(Camera camera, double near) {
    return new Lens(
        camera.width(),
        camera.height(),
        (float) camera.fx(),
        (float) camera.fy(),
        (float) camera.cx(),
        (float) camera.cy(),
        (float) near);
  }

  static float[] floats(Pose pose) {
    Quaterniondc q = pose.rotation();
    Vector3dc t = pose.translation();
    return Arrays.copyOf(
        new float[] {
          (float) q.w(),
          (float) q.x(),
          (float) q.y(),
          (float) q.z(),
          (float) t.x(),
          (float) t.y(),
          (float) t.z()
        },
        Poses.FLOATS);
  }

  static List<Pose> poses(Session session, int views) {
    return IntStream.range(0, views).mapToObj(view -> pose(session.readPose(view))).toList();
  }

  static Pose pose(float[] state) {
    return new Pose(
        new Quaterniond(state[1], state[2], state[3], state[0]).normalize(),
        new Vector3d(state[4], state[5], state[6]));
  }

  /** Writes a layer into a session of the same degree or a higher one. */
  static void upload(SplatLayer splats, Session session) {
    List<String> names = planeNames(splats.shDegree());
    for (int plane = 0; plane < names.size(); plane++) {
      session.write(plane, splats.table().column(names.get(plane)).toFloats());
    }
  }

  /** A table's rows as a layer, with a session's first planes up to a degree. */
  static SplatLayer layer(Table rows, float[][] planes, int degree, Vector3dc origin) {
    List<String> names = planeNames(degree);
    Table table = rows;
    for (int plane = 0; plane < names.size(); plane++) {
      table = table.with(names.get(plane), Column.of(planes[plane]));
    }
    return new SplatLayer(table, origin);
  }

  /** The columns in the order of {@link Layout}'s parameters. */
  static List<String> planeNames(int degree) {
    Stream<String> harmonics =
        IntStream.range(0, 3 * Layout.coefficients(degree))
            .mapToObj(k -> SplatLayer.harmonicName(degree, k / 3, k % 3));
    return Stream.of(
            PointLayer.XYZ,
            SplatLayer.SCALE,
            SplatLayer.ROTATION,
            List.of(SplatLayer.OPACITY),
            harmonics.toList())
        .flatMap(List::stream)
        .toList();
  }
}
