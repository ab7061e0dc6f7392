/** Draws splats on the GPU, as a spatial in a jMonkeyEngine scene graph. */
@NullMarked
package org.stipple.gs.render;

import org.jspecify.annotations.NullMarked;
