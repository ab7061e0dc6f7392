/** Everyday work on points: neighbours, normals, thinning, outliers and alignment. */
@NullMarked
package org.stipple.scene.geometry;

import org.jspecify.annotations.NullMarked;
