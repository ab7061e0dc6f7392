package org.stipple.gs.ui;

import java.awt.image.BufferedImage;
import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import javax.swing.SwingUtilities;
import org.stipple.editor.api.Messages;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.View;
import org.stipple.scene.StippleException;
import org.stipple.viewport.Images;

/** Photos as images, kept while there is memory for them. Any thread may ask. */
final class PhotoCache {
  /** The longer side of a photo that is looked at closely. */
  static final int LARGE = 2048;

  private static final Map<Photo, Map<Integer, SoftReference<BufferedImage>>> IMAGES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private PhotoCache() {}

  /** Empty if the file can no longer be read, which the status bar then says. */
  static Optional<BufferedImage> image(View view, int size) {
    Map<Integer, SoftReference<BufferedImage>> sizes =
        IMAGES.computeIfAbsent(view.photo(), _ -> new ConcurrentHashMap<>());
    try {
      BufferedImage image =
          Optional.ofNullable(sizes.get(size))
              .map(SoftReference::get)
              .orElseGet(() -> Images.opaque(view.picture(size)));
      sizes.put(size, new SoftReference<>(image));
      return Optional.of(image);
    } catch (StippleException e) {
      SwingUtilities.invokeLater(() -> Messages.status("Cannot show a photo. " + e.getMessage()));
      return Optional.empty();
    }
  }
}
