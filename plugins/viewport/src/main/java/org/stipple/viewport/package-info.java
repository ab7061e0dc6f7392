/** Draws a scene offscreen with jMonkeyEngine on OpenGL 4.1, and lets the user navigate in it. */
@NullMarked
package org.stipple.viewport;

import org.jspecify.annotations.NullMarked;
