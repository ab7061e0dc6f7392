package org.stipple.gs.splats;

import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The conventions of the real spherical harmonics that give a splat its colour. */
public final class Harmonics {
  public static final int MAX_DEGREE = 3;

  /** The constant basis function. */
  public static final double C0 = 0.28209479177387814;

  private Harmonics() {}

  /** How many coefficients each channel has above degree 0. */
  public static int restCount(int degree) {
    return (degree + 1) * (degree + 1) - 1;
  }

  /** The colour, nominally in 0..1, that a degree-0 coefficient gives. */
  public static double toColour(double dc) {
    return 0.5 + C0 * dc;
  }

  public static double fromColour(double colour) {
    return (colour - 0.5) / C0;
  }

  /** The 16 basis functions along a unit vector. */
  public static double[] basis(Vector3dc direction) {
    double x = direction.x();
    double y = direction.y();
    double z = direction.z();
    return new double[] {
      C0,
      -0.4886025119029199 * y,
      0.4886025119029199 * z,
      -0.4886025119029199 * x,
      1.0925484305920792 * x * y,
      -1.0925484305920792 * y * z,
      0.31539156525252005 * (3 * z * z - 1),
      -1.0925484305920792 * x * z,
      0.5462742152960396 * (x * x - y * y),
      -0.5900435899266435 * y * (3 * x * x - y * y),
      2.890611442640554 * x * y * z,
      -0.4570457994644658 * y * (5 * z * z - 1),
      0.3731763325901154 * z * (5 * z * z - 3),
      -0.4570457994644658 * x * (5 * z * z - 1),
      1.445305721320277 * z * (x * x - y * y),
      -0.5900435899266435 * x * (x * x - 3 * y * y)
    };
  }

  /**
   * The matrix that takes a splat's 16 coefficients to those of the splat turned by {@code
   * rotation}. An element is the integral of one basis function times another, turned. The products
   * have degree 6 at most, so four Gauss-Legendre latitudes and seven longitudes give it exactly.
   */
  public static double[][] rotation(Quaterniondc rotation) {
    double[][] matrix = new double[16][16];
    for (int latitude = 0; latitude < 4; latitude++) {
      double outer = latitude < 2 ? 1 : -1;
      double z = (latitude % 2 * 2 - 1) * Math.sqrt((3 + outer * 2 * Math.sqrt(1.2)) / 7);
      double weight = (18 - outer * Math.sqrt(30)) / 36 * 2 * Math.PI / 7;
      for (int longitude = 0; longitude < 7; longitude++) {
        Vector3d direction =
            new Vector3d(Math.sqrt(1 - z * z), 0, z).rotateZ(2 * Math.PI * longitude / 7);
        double[] before = basis(direction);
        double[] after = basis(direction.rotate(rotation));
        for (int k = 0; k < 16 * 16; k++) {
          matrix[k / 16][k % 16] += weight * after[k / 16] * before[k % 16];
        }
      }
    }
    return matrix;
  }
}
