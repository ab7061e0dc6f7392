/** The host editor's windows and actions. */
@NullMarked
package org.stipple.editor;

import org.jspecify.annotations.NullMarked;
