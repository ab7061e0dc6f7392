/** Splats in glTF and GLB, by the extension {@code KHR_gaussian_splatting} and its drafts. */
@NullMarked
package org.stipple.gs.splats.gltf;

import org.jspecify.annotations.NullMarked;
