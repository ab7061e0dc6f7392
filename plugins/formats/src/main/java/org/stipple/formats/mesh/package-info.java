/**
 * What the mesh formats share: polygons, welding, normals, and the files that a model refers to.
 */
@NullMarked
package org.stipple.formats.mesh;

import org.jspecify.annotations.NullMarked;
