package org.stipple.gs.capture.layout;

import java.util.List;
import org.stipple.gs.capture.Distortion;

/**
 * COLMAP's camera models, in the order of their ids, each with the names of its parameters after
 * the principal point.
 */
enum ColmapLens {
  SIMPLE_PINHOLE(1, ""),
  PINHOLE(2, ""),
  SIMPLE_RADIAL(1, "k1"),
  RADIAL(1, "k1 k2"),
  OPENCV(2, "k1 k2 p1 p2"),
  OPENCV_FISHEYE(2, "k1 k2 k3 k4"),
  FULL_OPENCV(2, "k1 k2 p1 p2 k3 d1 d2 d3"),
  FOV(2, "fov"),
  SIMPLE_RADIAL_FISHEYE(1, "k1"),
  RADIAL_FISHEYE(1, "k1 k2"),
  THIN_PRISM_FISHEYE(2, "k1 k2 p1 p2 k3 k4 s1 s2");

  final int focals;
  private final String coefficients;

  ColmapLens(int focals, String coefficients) {
    this.focals = focals;
    this.coefficients = coefficients;
  }

  int parameters() {
    return focals + 2 + names().size();
  }

  Distortion distortion(List<Double> parameters) {
    List<String> names = names();
    return Distortion.of(
        name().endsWith("FISHEYE")
            ? Distortion.Projection.FISHEYE
            : this == FOV ? Distortion.Projection.FOV : Distortion.Projection.PINHOLE,
        name -> names.contains(name) ? parameters.get(focals + 2 + names.indexOf(name)) : 0);
  }

  private List<String> names() {
    return coefficients.isEmpty() ? List.of() : List.of(coefficients.split(" "));
  }
}
