package org.stipple.gs.training;

import java.util.Comparator;
import java.util.List;
import org.stipple.kernels.api.Backend;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;

/** Chooses among the installed back ends. */
public final class Backends {
  public static final String AUTO = "auto";

  /** From fastest to slowest. */
  public static final List<String> NAMES = List.of("cuda", "cpu");

  private Backends() {}

  /** The back end of that name, or for {@link #AUTO} the fastest there is. */
  public static Backend named(String name) {
    return Services.all(Backend.class).stream()
        .filter(backend -> name.equals(AUTO) || name.equals(backend.name()))
        .min(Comparator.comparingInt(backend -> NAMES.indexOf(backend.name())))
        .orElseThrow(
            () ->
                new StippleException(
                    "This build has no " + (name.equals(AUTO) ? "training" : name) + " back end."));
  }
}
