package org.stipple.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;

/** Writes one kind of layer in one format. Writers are services. */
public interface LayerWriter {
  /** In lower case, with no dot. */
  String extension();

  boolean writes(Class<? extends Layer> kind);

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
