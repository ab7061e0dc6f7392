package org.stipple.formats;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Services;

/**
 * Makes one kind of layer smaller before it is written in any format, and measures what a file has
 * lost. Reducers are services. Cameras are in the layer's coordinates and have it in view; with
 * none, it chooses views of its own.
 */
public interface Reducer {
  /**
   * How alike two layers look.
   *
   * @param mean the PSNR between their pictures, in dB, over the views
   * @param worst that of the view in which they differ most
   * @param views how many of what, as in {@code 12 views on an orbit}
   */
  record Loss(double mean, double worst, String views) {
    public String sentence() {
      return String.format(
          Locale.ROOT,
          "PSNR against the original: %.2f dB over %s, and %.2f dB in the worst.",
          mean,
          views,
          worst);
    }
  }

  boolean reduces(Class<? extends Layer> kind);

  /** A settings record, as a {@link LayerWriter}'s is. These defaults change nothing. */
  Record settings();

  Layer reduce(Layer layer, Record settings, List<Camera> cameras, Progress progress);

  Loss loss(Layer original, Layer written, List<Camera> cameras, Progress progress);

  static Optional<Reducer> of(Class<? extends Layer> kind) {
    return Services.all(Reducer.class).stream().filter(each -> each.reduces(kind)).findFirst();
  }
}
