/** Finds a capture among a tool's files, and reads what they say, before any photo is looked at. */
@NullMarked
package org.stipple.gs.capture.layout;

import org.jspecify.annotations.NullMarked;
