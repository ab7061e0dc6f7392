/** Meshes and points in glTF 2 and GLB. */
@NullMarked
package org.stipple.formats.gltf;

import org.jspecify.annotations.NullMarked;
