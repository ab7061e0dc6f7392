/**
 * The {@code stipple} command: it finds its subcommands as services, and gives them one way to
 * report and to fail.
 */
@NullMarked
package org.stipple.cli;

import org.jspecify.annotations.NullMarked;
