/** Turns the output of reconstruction tools into photos, cameras and points. */
@NullMarked
package org.stipple.gs.capture;

import org.jspecify.annotations.NullMarked;
