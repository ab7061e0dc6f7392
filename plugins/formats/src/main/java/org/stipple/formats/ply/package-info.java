/** The PLY container, and point clouds and meshes in it. */
@NullMarked
package org.stipple.formats.ply;

import org.jspecify.annotations.NullMarked;
