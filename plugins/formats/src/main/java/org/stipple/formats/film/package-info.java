/** Writes what a renderer draws, as stills and films, and keeps camera paths in files. */
@NullMarked
package org.stipple.formats.film;

import org.jspecify.annotations.NullMarked;
