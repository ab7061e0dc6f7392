package org.stipple.gs.ui;

import java.awt.image.BufferedImage;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Optional;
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

  private record Key(Photo photo, long modified, int size) {}

  private static final Map<Key, SoftReference<BufferedImage>> IMAGES = new ConcurrentHashMap<>();

  private PhotoCache() {}

  /** Empty if the file can no longer be read, which the status bar then says. */
  static Optional<BufferedImage> image(View view, int size) {
    Key key = new Key(view.photo(), view.photo().file().toFile().lastModified(), size);
    try {
      BufferedImage image =
          Optional.ofNullable(IMAGES.get(key))
              .map(SoftReference::get)
              .orElseGet(() -> Images.opaque(view.picture(size)));
      IMAGES.put(key, new SoftReference<>(image));
      return Optional.of(image);
    } catch (StippleException e) {
      SwingUtilities.invokeLater(() -> Messages.status("Cannot show a photo. " + e.getMessage()));
      return Optional.empty();
    }
  }
}
