/**
 * The splat plugin's actions, in the order of the job: import, classify, trim, interpolate and
 * train.
 */
@NullMarked
package org.stipple.gs.ui;

import org.jspecify.annotations.NullMarked;
