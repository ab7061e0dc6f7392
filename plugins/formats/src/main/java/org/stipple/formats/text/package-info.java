/** Point clouds as rows of text: XYZ, CSV, PTS and PTX. */
@NullMarked
package org.stipple.formats.text;

import org.jspecify.annotations.NullMarked;
