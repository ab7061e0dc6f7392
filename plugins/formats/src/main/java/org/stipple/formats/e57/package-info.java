/** E57 scans. */
@NullMarked
package org.stipple.formats.e57;

import org.jspecify.annotations.NullMarked;
