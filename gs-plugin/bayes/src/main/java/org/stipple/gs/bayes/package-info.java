/**
 * BA-GS before training: two priors for each point, four classes, and trimming and interpolating by
 * them.
 */
@NullMarked
package org.stipple.gs.bayes;

import org.jspecify.annotations.NullMarked;
