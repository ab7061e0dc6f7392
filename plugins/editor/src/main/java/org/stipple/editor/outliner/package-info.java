/** The layers as nodes: their tree, and their property sheet. */
@NullMarked
package org.stipple.editor.outliner;

import org.jspecify.annotations.NullMarked;
