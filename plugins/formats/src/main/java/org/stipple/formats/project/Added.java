package org.stipple.formats.project;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a component that a later version of a part has added. It is null where it is absent, and
 * absent where it is null.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface Added {}
