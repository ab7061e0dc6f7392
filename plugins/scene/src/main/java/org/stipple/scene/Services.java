package org.stipple.scene;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/** Finds what the installed modules provide, in the window and on the command line alike. */
public final class Services {
  private Services() {}

  /**
   * Every implementation that the context class loader can see, in the order of their class names.
   */
  public static <T> List<T> all(Class<T> service) {
    return ServiceLoader.load(service).stream()
        .sorted(Comparator.comparing(provider -> provider.type().getName()))
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
