package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;

/** One tool's way of putting a capture on disk. */
interface Layout {
  /**
   * The files or folders, at their usual places in a folder, that each make a capture, the best
   * first.
   */
  List<Path> anchors(Path folder) throws IOException;

  /**
   * Reads one.
   *
   * @param photos the folder that the user has named for them
   */
  Reconstruction read(Path anchor, @Nullable Path photos, List<Note> notes) throws IOException;

  /**
   * The anchor that a file stands for, even if it would open by itself. Every file that is opened
   * is asked about.
   */
  default Optional<Path> anchorOf(Path file) throws IOException {
    return Optional.empty();
  }

  /** The files that it is read from, but for its photos. */
  default List<Path> files(Path anchor) throws IOException {
    return List.of(anchor);
  }
}
