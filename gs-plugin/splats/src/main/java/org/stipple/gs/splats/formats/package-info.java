/**
 * The files that hold splats. A reader gives a layer in the file's own coordinates, in a group
 * whose transform turns them into a PLY's {@link org.stipple.gs.splats.formats.Axes axes}. A writer
 * is given a PLY's axes.
 */
@NullMarked
package org.stipple.gs.splats.formats;

import org.jspecify.annotations.NullMarked;
