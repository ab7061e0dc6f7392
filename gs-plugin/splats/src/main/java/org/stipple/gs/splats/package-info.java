/** The splat layer, its spherical harmonics and its file formats. */
@NullMarked
package org.stipple.gs.splats;

import org.jspecify.annotations.NullMarked;
