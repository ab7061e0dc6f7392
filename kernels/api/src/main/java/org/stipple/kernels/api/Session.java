package org.stipple.kernels.api;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Splats, photos and the optimiser's state on one device, used by one thread at a time.
 *
 * <p>{@link #step} takes and returns nothing that the device computes, so a GPU may queue steps and
 * run them without the host. Every other call waits for the steps before it. All state is in the
 * planes and the poses: to read them from one session and write them to another continues a run.
 *
 * <p>After a {@link DeviceException} the state is lost, and all that is left to do is to close.
 */
public interface Session extends AutoCloseable {
  int count();

  /** About how many splats the device's memory has room for. */
  default int capacity() {
    return Integer.MAX_VALUE;
  }

  /** The memory that it holds outside Java's heap. */
  default long deviceBytes() {
    return 0;
  }

  /** One of {@link Layout}'s planes: a value for each splat. */
  float[] read(int plane);

  void write(int plane, float[] values);

  /** The first few parameters as they are now. Another thread may fetch them while steps go on. */
  default Supplier<float[][]> snapshot(int parameters) {
    float[][] planes = IntStream.range(0, parameters).mapToObj(this::read).toArray(float[][]::new);
    return () -> planes;
  }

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
