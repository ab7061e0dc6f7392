package org.stipple.scene;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a component of a settings record: a boolean, int, long, double, enum, string or path,
 * or another such record, whose description is then a heading. Flags and property sheets are made
 * from it by {@link Settings}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Setting {
  String value();

  double min() default 0;

  double max() default Double.MAX_VALUE;
}
