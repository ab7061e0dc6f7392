/**
 * Fits splats to a capture on any back end, and scores them: the loop, recipes, density control and
 * evaluation.
 */
@NullMarked
package org.stipple.gs.training;

import org.jspecify.annotations.NullMarked;
