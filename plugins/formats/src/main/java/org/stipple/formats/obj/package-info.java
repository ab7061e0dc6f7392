/** Wavefront OBJ and its materials. */
@NullMarked
package org.stipple.formats.obj;

import org.jspecify.annotations.NullMarked;
