/** The document: immutable layers made of columns, cameras, and edits that can be undone. */
@NullMarked
package org.stipple.scene;

import org.jspecify.annotations.NullMarked;
