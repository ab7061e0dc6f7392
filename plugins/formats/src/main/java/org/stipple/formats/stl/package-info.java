/** STL, as text and binary. */
@NullMarked
package org.stipple.formats.stl;

import org.jspecify.annotations.NullMarked;
