/**
 * The splat plugin's commands. Each reads its arguments and calls the operations that the window
 * calls.
 */
@NullMarked
package org.stipple.gs.commands;

import org.jspecify.annotations.NullMarked;
