/** The host's menu items, toolbar buttons and shortcuts. */
@NullMarked
package org.stipple.editor.actions;

import org.jspecify.annotations.NullMarked;
