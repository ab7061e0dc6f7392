package org.stipple.formats.project;

import java.util.List;
import java.util.Optional;
import org.stipple.formats.Note;
import org.stipple.scene.Bounds;
import org.stipple.scene.Layer;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;

/**
 * A layer that needs a plugin which is not installed, or a later one. It can be renamed, moved with
 * its group and deleted, and is saved whole.
 */
public final class Unavailable implements Layer {
  final Foreign content;

  /** What it holds, in words for users. */
  final String holds;

  Unavailable(Foreign content, String holds) {
    this.content = content;
    this.holds = holds;
  }

  /** A warning for each such layer. */
  public static List<Note> warnings(Scene scene) {
    return scene
        .items()
        .filter(item -> item.layer() instanceof Unavailable)
        .map(
            item ->
                Note.warning(
                    "The layer "
                        + scene.fullName(item)
                        + " needs a plugin that is missing or too old. It is not shown, and saving keeps it."))
        .toList();
  }

  @Override
  public String kind() {
    return "unavailable";
  }

  @Override
  public int count() {
    return 0;
  }

  @Override
  public String counted() {
    return "unavailable: " + holds;
  }

  @Override
  public Optional<Bounds> bounds() {
    return Optional.empty();
  }

  @Override
  public Layer mapped(Similarity map) {
    return this;
  }
}
