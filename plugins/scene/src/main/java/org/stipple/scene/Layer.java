package org.stipple.scene;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One kind of content in a document. A layer is immutable, so any thread may read it; an edit
 * replaces it. Its name, visibility and transform belong to the {@link Item} that holds it.
 */
public interface Layer {
  /** What users and {@code stipple info} call this kind: {@code points}, for example. */
  String kind();

  /** How many points, splats or cameras there are. */
  int count();

  /** The count, in words for users. */
  default String counted() {
    return counted(count());
  }

  /** So many of its rows, in words for users. */
  default String counted(int rows) {
    return String.format(
        Locale.ROOT, "%,d %s", rows, rows == 1 ? kind().replaceFirst("s$", "") : kind());
  }

  /**
   * The box around the content, in the coordinates of the file it came from; empty if there is
   * none.
   */
  Optional<Bounds> bounds();

  /**
   * Further facts, by the names that {@code stipple info} gives them: numbers, text, lists and
   * records.
   */
  default Map<String, Object> details() {
    return Map.of();
  }

  /** The names of the ways in which it can be drawn, the usual one first. */
  default List<String> styles() {
    return List.of();
  }

  /** The same after a map of its file's coordinates. */
  Layer mapped(Similarity map);
}
