package org.stipple.scene.select;

import java.util.Locale;
import org.stipple.scene.Rows;

/** How rows that were just found change a selection. */
public enum Combine {
  SET,
  ADD,
  REMOVE,
  INTERSECT;

  public Rows apply(Rows old, Rows found) {
    return switch (this) {
      case SET -> found;
      case ADD -> old.plus(found);
      case REMOVE -> old.minus(found);
      case INTERSECT -> old.and(found);
    };
  }

  @Override
  public String toString() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }
}
