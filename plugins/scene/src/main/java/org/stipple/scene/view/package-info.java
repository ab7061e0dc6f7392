/** How a scene is looked at: the camera and its paths, the light, and stills. */
@NullMarked
package org.stipple.scene.view;

import org.jspecify.annotations.NullMarked;
