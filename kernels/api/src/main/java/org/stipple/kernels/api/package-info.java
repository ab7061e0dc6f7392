/** What a back end must do: the arithmetic of a training step, in calls coarse enough for a GPU. */
@NullMarked
package org.stipple.kernels.api;

import org.jspecify.annotations.NullMarked;
