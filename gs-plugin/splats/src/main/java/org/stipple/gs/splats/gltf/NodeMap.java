package org.stipple.gs.splats.gltf;

import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.formats.SplatBuilder;

/** What a node's matrix, which may stretch and mirror, does to a splat's shape and harmonics. */
final class NodeMap {
  /** Matrices in files are rounded to floats. */
  private static final double TOLERANCE = 1e-6;

  private static final int POLAR_STEPS = 40;
  private static final int SWEEPS = 6;

  private final Matrix3dc linear;
  private final Quaterniond turn;
  private final double growth;
  private final boolean keepsShapes;
  private final boolean mirrors;

  /** Empty if the harmonics stay as they are. */
  private final double[][] mixing;

  NodeMap(Matrix4dc matrix, int degree) {
    linear = new Matrix3d(matrix);
    mirrors = linear.determinant() < 0;
    double scale = Math.cbrt(linear.determinant());
    growth = Math.log(Math.abs(scale));
    // A mirror is a turn and a reflection through the centre, which leaves an ellipsoid as it is.
    Matrix3d unscaled = linear.scale(1 / scale, new Matrix3d());
    Matrix3d rotation = new Matrix3d(unscaled);
    for (int step = 0; step < POLAR_STEPS && !isRotation(rotation, TOLERANCE / 100); step++) {
      rotation.lerp(rotation.normal(new Matrix3d()), 0.5);
    }
    keepsShapes = isRotation(unscaled, TOLERANCE);
    turn = rotation.isFinite() ? new Quaterniond().setFromNormalized(rotation) : new Quaterniond();
    boolean turns = !rotation.equals(new Matrix3d(), 0);
    mixing = degree > 0 && (turns || mirrors) ? Harmonics.rotation(turn) : new double[0][];
  }

  /** Changes a splat's rotation and the logarithms of its sizes in place. */
  void reshape(Quaterniond rotation, Vector3d logScale) {
    if (keepsShapes) {
      rotation.premul(turn);
      logScale.add(growth, growth, growth);
      return;
    }
    Matrix3d stretched = linear.rotate(rotation.normalize(), new Matrix3d());
    Vector3d[] axes = new Vector3d[3];
    for (int k = 0; k < 3; k++) {
      axes[k] = stretched.getColumn(k, new Vector3d()).mul(Math.exp(logScale.get(k)));
    }
    for (int step = 0; step < 3 * SWEEPS; step++) {
      square(axes[step % 3], axes[(step + 1) % 3]);
    }
    int shortest = 0;
    for (int k = 0; k < 3; k++) {
      logScale.setComponent(k, SplatBuilder.logScale(axes[k].length()));
      shortest = logScale.get(k) < logScale.get(shortest) ? k : shortest;
    }
    // The shortest axis may have no length, and its sign must make the frame right-handed.
    axes[(shortest + 1) % 3]
        .normalize()
        .cross(axes[(shortest + 2) % 3].normalize(), axes[shortest]);
    rotation.setFromNormalized(stretched.set(axes[0], axes[1], axes[2]));
  }

  /** One coefficient of a channel's harmonics, once they have been turned. */
  double turned(double[] harmonics, int coefficient) {
    if (mixing.length == 0 || coefficient == 0) {
      return harmonics[coefficient];
    }
    int band = (int) Math.sqrt(coefficient);
    double sum = 0;
    for (int k = band * band; k < (band + 1) * (band + 1); k++) {
      sum += mixing[coefficient][k] * harmonics[k];
    }
    return mirrors && band % 2 == 1 ? -sum : sum;
  }

  private static boolean isRotation(Matrix3dc matrix, double tolerance) {
    return matrix.transpose(new Matrix3d()).mul(matrix).equals(new Matrix3d(), tolerance);
  }

  /** Jacobi's step: mixes two half-axes so that they span the same ellipse at a right angle. */
  private static void square(Vector3d a, Vector3d b) {
    double dot = a.dot(b);
    if (dot != 0) {
      double angle = Math.atan(2 * dot / (a.lengthSquared() - b.lengthSquared())) / 2;
      Vector3d old = new Vector3d(a);
      a.mul(Math.cos(angle)).fma(Math.sin(angle), b);
      b.mul(Math.cos(angle)).fma(-Math.sin(angle), old);
    }
  }
}
