package org.stipple.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.joml.Vector3dc;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Setting;

/** Writes one kind of layer in one format. Writers are services. */
public interface LayerWriter {
  /** In lower case, with no dot before it. Of those that end a name, the longest is taken. */
  String extension();

  /** The format's name in a list of formats. */
  default String title() {
    return extension().toUpperCase(Locale.ROOT);
  }

  /**
   * What users may choose: a public record of {@link Setting}s, from which {@code convert}'s flags
   * and the export dialog's sheet are made. All formats' flags share one command, so a name should
   * say its format, as {@code spzVersion} does, unless it means the same in all that have it.
   */
  default Optional<Record> settings() {
    return Optional.empty();
  }

  /** The same format with other settings, of the class that {@link #settings} gives. */
  default LayerWriter with(Record settings) {
    return this;
  }

  /** The same format, with files that say which way is up. Empty if it cannot say that. */
  default Optional<LayerWriter> stating(Vector3dc up) {
    return Optional.empty();
  }

  boolean writes(Class<? extends Layer> kind);

  /**
   * Whether it is given a layer's working columns, which hold a survey's last digits and its
   * coordinate system. It must then leave them out of the file itself.
   */
  default boolean readsWorking() {
    return false;
  }

  /** Returns what users should know about the file. */
  List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException;

  /**
   * Replaces the target whole or not at all. A format that has further files puts them beside it.
   */
  default List<Note> write(Layer layer, Path target, Progress progress) {
    List<Note> notes = new ArrayList<>();
    OutputFile.write(target, out -> notes.addAll(write(layer, out, progress)));
    return notes;
  }
}
