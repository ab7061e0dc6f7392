package org.stipple.gs.capture;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** The photos that the user has switched off, as an attachment of the cameras. */
public record LeftOut(Set<String> names) {
  public LeftOut {
    names = Collections.unmodifiableSet(new TreeSet<>(names));
  }
}
