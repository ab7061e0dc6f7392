/**
 * Matches the photos with each other before training: to adjust their cameras, and to seed what the
 * cloud misses.
 *
 * <p>The scene must be scaled so that a typical depth is 1. Depth is held as its inverse, called
 * nearness, in which a plane is linear across the picture and the horizon is 0.
 */
@NullMarked
package org.stipple.gs.stereo;

import org.jspecify.annotations.NullMarked;
