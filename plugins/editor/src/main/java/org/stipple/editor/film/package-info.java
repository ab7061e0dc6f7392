/** Stills, camera paths and films. */
@NullMarked
package org.stipple.editor.film;

import org.jspecify.annotations.NullMarked;
