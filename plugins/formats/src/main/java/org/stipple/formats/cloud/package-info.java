/** What the formats of point clouds share: building a cloud block by block, and writing one. */
@NullMarked
package org.stipple.formats.cloud;

import org.jspecify.annotations.NullMarked;
