/** LAS and LAZ. */
@NullMarked
package org.stipple.formats.las;

import org.jspecify.annotations.NullMarked;
