/** Makes a capture of bare photos or a video, by running a tool that the user has installed. */
@NullMarked
package org.stipple.gs.reconstruct;

import org.jspecify.annotations.NullMarked;
