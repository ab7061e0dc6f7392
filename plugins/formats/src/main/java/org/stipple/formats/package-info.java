/**
 * Reads files into layers and writes layers to files, through readers and writers that modules
 * provide.
 */
@NullMarked
package org.stipple.formats;

import org.jspecify.annotations.NullMarked;
