package org.stipple.scene.view;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Services;
import org.stipple.scene.select.Eye;

/** A way to draw layers into pictures, found through {@link Services}. */
public interface StillRenderer {
  /** A setup that is ready to be drawn, for the thread that opened it. */
  interface Studio extends AutoCloseable {
    /** Draws on nothing, at the camera's size, with no grid or gizmos. */
    Still take(Eye eye, boolean withDepth, Progress progress);

    /** Draws as the viewport would, which while things move may be a draft. */
    default Frame watch(Eye eye, boolean moving) {
      return new Frame(take(eye, false, Progress.NONE).picture(), false, Map.of());
    }

    @Override
    void close();
  }

  /** The first, by name, that passes a test. */
  static Optional<StillRenderer> first(Predicate<StillRenderer> test) {
    return Services.all(StillRenderer.class).stream()
        .filter(test)
        .min(Comparator.comparing(StillRenderer::name));
  }

  /** The name by which users choose it. */
  String name();

  boolean draws(Layer layer);

  /** Whether its stills have coverage and depth, and may be without perspective. */
  boolean isComplete();

  /** Fails with a {@link StippleException} if this renderer cannot run here. */
  Studio open(Setup setup);
}
