/**
 * Pairs cameras with photos, and settles what the files leave open by how the points' colours agree
 * with them.
 */
@NullMarked
package org.stipple.gs.capture.settle;

import org.jspecify.annotations.NullMarked;
