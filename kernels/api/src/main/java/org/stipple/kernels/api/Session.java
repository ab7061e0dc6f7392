package org.stipple.kernels.api;

import java.util.List;

/**
 * Splats, photos and the optimiser's state on one device, used by one thread at a time.
 *
 * <p>{@link #step} takes and returns nothing that the device computes, so a GPU may queue steps and
 * run them without the host. Every other call waits for the steps before it. All state is in the
 * planes and the poses: to read them from one session and write them to another continues a run.
 */
public interface Session extends AutoCloseable {
  int count();

  /** One of {@link Layout}'s planes: a value for each splat. */
  float[] read(int plane);

  void write(int plane, float[] values);

  /**
   * Replaces the splats, in every plane, by the given rows. This is all that clone, split, prune
   * and reordering need. Where {@code fresh} is set, the copy starts with Adam's moments at zero.
   */
  void gather(int[] rows, boolean[] fresh);

  /** A view's pose and its moments, as {@link Poses} lays them out. */
  float[] readPose(int view);

  void writePose(int view, float[] state);

  /** Replaces the views' targets, one for one, as when the photos change size. */
  void retarget(List<Target> targets);

  /** Renders one view, compares it with its photo, and updates splats, poses and statistics. */
  void step(Step step);

  /** The mean loss of the steps since the last call, or NaN if there were none. */
  double takeLoss();

  /**
   * Draws the splats on black, with every harmonic. The pose is the start of {@link Poses}' layout.
   */
  Frame render(Lens lens, float[] pose, boolean withDepth);

  /** The time that all steps so far have spent in a stage. */
  long nanos(Stage stage);

  @Override
  void close();
}
