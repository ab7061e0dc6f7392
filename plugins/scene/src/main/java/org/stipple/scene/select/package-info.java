/** Finds rows: under the cursor, in a shape on the screen or in space, and next to others. */
@NullMarked
package org.stipple.scene.select;

import org.jspecify.annotations.NullMarked;
