package org.stipple.gs.capture;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.stipple.scene.Group;

/** The photos that the user has switched off, as an attachment of the cameras. */
public record LeftOut(Set<String> names) {
  public LeftOut {
    names = Collections.unmodifiableSet(new TreeSet<>(names));
  }

  /** Those of a group's cameras. */
  public static Set<String> in(Group group) {
    return group
        .first(Views.class)
        .flatMap(cameras -> cameras.attachment(LeftOut.class))
        .map(LeftOut::names)
        .orElse(Set.of());
  }
}
