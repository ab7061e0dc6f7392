package org.stipple.gs.bayes;

import java.util.List;
import java.util.Optional;
import org.stipple.formats.project.PartFormat;

/** How projects hold a mixture. The classes themselves are columns. */
public final class BayesParts implements PartFormat.Source {
  /** The lists are empty if there is no mixture. */
  record Saved(double tau, List<Component> components, List<Double> elbo) {
    static Saved of(Classes classes) {
      Optional<Mixture> mixture =
          Optional.ofNullable(classes.classifier()).map(Classifier::mixture);
      return new Saved(
          classes.tau(),
          mixture.map(Mixture::components).orElse(List.of()),
          mixture.map(Mixture::elbo).orElse(List.of()));
    }

    Classes classes() {
      return new Classes(tau, components.isEmpty() ? null : Classifier.of(components, elbo));
    }
  }

  @Override
  public List<PartFormat<?, ?>> formats() {
    return List.of(
        new PartFormat<>("classes", 1, Classes.class, Saved.class, Saved::of, Saved::classes));
  }
}
