package org.stipple.gs.training;

import java.util.List;
import java.util.stream.IntStream;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Table;

/** A run's whole state after some steps, on the host. Any device can go on from it. */
record Checkpoint(int steps, List<float[]> planes, List<float[]> poses, Table traits) {
  static Checkpoint of(int steps, Session session, Layout layout, int views, Table traits) {
    return new Checkpoint(
        steps,
        IntStream.range(0, layout.planes()).mapToObj(session::read).toList(),
        IntStream.range(0, views).mapToObj(session::readPose).toList(),
        traits);
  }

  void upload(Session session) {
    for (int plane = 0; plane < planes.size(); plane++) {
      session.write(plane, planes.get(plane));
    }
    for (int view = 0; view < poses.size(); view++) {
      session.writePose(view, poses.get(view));
    }
  }
}
