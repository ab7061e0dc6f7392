package org.stipple.scene;

import java.util.List;
import java.util.Optional;

/** A layer of cameras, which the viewport draws as frusta. */
public interface CameraLayer extends Layer {
  List<Camera> cameras();

  @Override
  default String counted(int rows) {
    return rows + (rows == 1 ? " camera" : " cameras");
  }

  @Override
  default int count() {
    return cameras().size();
  }

  @Override
  default Optional<Bounds> bounds() {
    return cameras().stream()
        .map(camera -> camera.pose().centre())
        .map(centre -> new Bounds(centre, centre))
        .reduce(Bounds::union);
  }
}
