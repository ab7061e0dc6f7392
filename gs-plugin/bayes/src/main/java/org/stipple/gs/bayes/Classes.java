package org.stipple.gs.bayes;

import org.jspecify.annotations.Nullable;
import org.stipple.scene.Colouring;
import org.stipple.scene.Item;
import org.stipple.scene.Palette;

/**
 * What goes with a layer's classes.
 *
 * @param tau the posterior above which a row belongs to its class
 * @param classifier the mixture that gave them, or null where they came from a file or a fit
 */
public record Classes(double tau, @Nullable Classifier classifier) implements Colouring.Source {
  @Override
  public Palette colouring() {
    return PointClass.palette(tau);
  }

  /** An item with another tau, which its colours follow if they are by class. */
  public static Item withTau(Item item, double tau) {
    Classes next =
        new Classes(tau, item.attachment(Classes.class).map(Classes::classifier).orElse(null));
    boolean byClass =
        item.colouring()
            .filter(colouring -> colouring.column().equals(Classifier.CLASS))
            .isPresent();
    return (byClass ? item.withColouring(next.colouring()) : item).withAttachment(next);
  }
}
