/** The Point Cloud Library's PCD. */
@NullMarked
package org.stipple.formats.pcd;

import org.jspecify.annotations.NullMarked;
