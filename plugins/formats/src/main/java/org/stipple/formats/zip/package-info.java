/** Opens what a zip holds as if it had been unpacked. */
@NullMarked
package org.stipple.formats.zip;

import org.jspecify.annotations.NullMarked;
