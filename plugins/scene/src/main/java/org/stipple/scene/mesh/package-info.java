/** Triangle meshes, their materials, and the light that falls on them. */
@NullMarked
package org.stipple.scene.mesh;

import org.jspecify.annotations.NullMarked;
