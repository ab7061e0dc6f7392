package org.stipple.formats;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.view.Orbit;

/** Writes layers of several kinds as one file or folder. Writers are services. */
public interface SceneWriter {
  /** Whether a target's name asks for this format. */
  boolean claims(Path target);

  /** What users may choose, as {@link LayerWriter#settings} has it. */
  default Optional<Record> settings() {
    return Optional.empty();
  }

  /**
   * The same format with other settings.
   *
   * @param moved what was done to the scene, which any cameras that they name must follow
   */
  default SceneWriter with(Record settings, Similarity moved) {
    return this;
  }

  /**
   * Replaces the target whole or not at all, and returns what users should know.
   *
   * @param view from where the scene was last looked at
   */
  List<Note> write(Scene scene, @Nullable Orbit view, Path target, Progress progress);
}
