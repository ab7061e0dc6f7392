package org.stipple.gs.splats.formats;

import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.formats.Imported;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatTransform;
import org.stipple.scene.Similarity;

/**
 * Where a file's x, y and z point, for someone who looks at the scene: Right or Left, Down or Up,
 * and Front or Back.
 */
public record Axes(String letters) {
  /** Those of PLY and of captures, and so of the editor's world. */
  public static final Axes RDF = new Axes("RDF");

  /** Those of SPZ. */
  public static final Axes RUB = new Axes("RUB");

  /** Those of glTF. */
  public static final Axes LUF = new Axes("LUF");

  /** The turn into a PLY's axes. For left-handed ones, it holds once x is negated. */
  public Similarity toPly() {
    Matrix3d turn = matrix().scale(isLeftHanded() ? -1 : 1, 1, 1);
    return new Similarity(1, new Quaterniond().setFromNormalized(turn), new Vector3d());
  }

  /** Splats in a PLY's axes, as a file with these axes has them. */
  public SplatLayer fromPly(SplatLayer splats) {
    return rightHanded((SplatLayer) splats.mapped(toPly().inverse()));
  }

  /** A file's splats, in a group that stands them up as a PLY's stand. */
  public Imported imported(Path file, SplatLayer splats, List<Note> notes) {
    if (isLeftHanded()) {
      notes.add(Note.info(file + ": its axes are left-handed (" + letters + "), so x is negated"));
    }
    return new Imported(
        Imported.of(file, rightHanded(splats), notes).group().withTransform(toPly()), notes);
  }

  private SplatLayer rightHanded(SplatLayer splats) {
    Vector3d mirror = new Vector3d(-1, 1, 1);
    return isLeftHanded()
        ? SplatTransform.flip(splats, mirror).withOrigin(mirror.mul(splats.origin()))
        : splats;
  }

  private boolean isLeftHanded() {
    return matrix().determinant() < 0;
  }

  private Matrix3d matrix() {
    Matrix3d matrix = new Matrix3d().zero();
    for (int axis = 0; axis < 3; axis++) {
      int way = "RDFLUB".indexOf(letters.charAt(axis));
      matrix.set(axis, way % 3, way < 3 ? 1 : -1);
    }
    return matrix;
  }
}
