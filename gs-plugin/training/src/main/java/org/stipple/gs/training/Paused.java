package org.stipple.gs.training;

import java.util.Optional;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Item;

/** Splats in the capture's frame, and all that is needed to go on training them. */
public record Paused(SplatLayer splats, Run run) {
  /** An item's, if it has a run. */
  public static Optional<Paused> of(Item item) {
    return item.attachment(Run.class)
        .filter(_ -> item.layer() instanceof SplatLayer)
        .map(run -> new Paused((SplatLayer) item.layer(), run));
  }

  /** Puts them into an item, in place of its layer. */
  public Item into(Item item, Curves curves) {
    return item.withLayer(splats).withAttachment(run).withAttachment(curves);
  }
}
