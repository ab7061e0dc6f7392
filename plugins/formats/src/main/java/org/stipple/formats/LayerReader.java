package org.stipple.formats;

import java.io.IOException;
import java.nio.file.Path;
import org.stipple.scene.Progress;

/**
 * Reads one kind of file or folder. Readers are services, and are chosen by content, not by name.
 */
public interface LayerReader {
  /**
   * How well a reader knows a source. The splats' reader knows a PLY better than the clouds' does.
   */
  enum Match {
    NONE,
    /** Only if no other reader knows it: many formats are rows of numbers at heart. */
    LAST_RESORT,
    GENERAL,
    SPECIFIC
  }

  /** What it reads, to finish the sentence "Stipple opens ...". */
  String description();

  /** {@code head} is the start of the file, a character for each byte; it is empty for a folder. */
  Match match(Path source, String head) throws IOException;

  Imported read(Path source, Progress progress) throws IOException;
}
