package org.stipple.scene;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** Finds what the installed modules provide, in the window and on the command line alike. */
public final class Services {
  private Services() {}

  /**
   * Every implementation that the context class loader can see, in the order of their class names.
   */
  public static <T> List<T> all(Class<T> service) {
    return all(service, _ -> true);
  }

  /** Those whose class passes a test. The others are never made. */
  public static <T> List<T> all(Class<T> service, Predicate<Class<?>> wanted) {
    return ServiceLoader.load(service).stream()
        .filter(provider -> wanted.test(provider.type()))
        .sorted(Comparator.comparing(provider -> provider.type().getName()))
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
