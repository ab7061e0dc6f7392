/** The project file: a whole document in one zip, with a part for each plugin. */
@NullMarked
package org.stipple.formats.project;

import org.jspecify.annotations.NullMarked;
