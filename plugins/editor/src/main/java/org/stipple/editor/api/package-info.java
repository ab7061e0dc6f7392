/**
 * What a plugin needs to add its own steps to the editor: the workspace, jobs, actions and settings
 * sheets.
 */
@NullMarked
package org.stipple.editor.api;

import org.jspecify.annotations.NullMarked;
