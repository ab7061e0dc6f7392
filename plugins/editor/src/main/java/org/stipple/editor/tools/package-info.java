/** What the left button can do in the viewport. */
@NullMarked
package org.stipple.editor.tools;

import org.jspecify.annotations.NullMarked;
