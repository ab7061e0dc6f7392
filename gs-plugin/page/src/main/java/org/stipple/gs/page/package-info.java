/**
 * Writes a scene as one web page that needs no network. The page's viewer is built from {@code
 * src/main/web}.
 */
@NullMarked
package org.stipple.gs.page;

import org.jspecify.annotations.NullMarked;
