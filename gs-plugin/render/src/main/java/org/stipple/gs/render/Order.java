package org.stipple.gs.render;

import java.util.List;
import java.util.function.BooleanSupplier;

/** The order in which one view draws its splats, in a buffer on the GPU. */
interface Order {
  /**
   * Sorts what the stage has just projected. Unless it must be exact, it may keep an older order
   * for now, and then returns false.
   */
  boolean update(List<Shown> nodes, Optics optics, boolean exact);

  /** The buffer, which has an unsigned int for each splat and ends on a whole page. */
  int buffer();

  /**
   * Draws the bound page of quads once for each page of the order, and returns false if it gave up.
   */
  boolean draw(Program program, BooleanSupplier unwanted);

  long bytes();

  void free();
}
