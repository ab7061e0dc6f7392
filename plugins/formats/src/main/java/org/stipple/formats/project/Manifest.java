package org.stipple.formats.project;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Palette;
import org.stipple.scene.Ramp;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;
import tools.jackson.databind.JsonNode;

/** What a project holds, as its JSON has it. Nothing in it names a class. */
record Manifest(
    int format,
    List<SavedGroup> groups,
    Lighting lighting,
    CameraPath path,
    @Nullable Orbit view,
    int active) {
  static final String NAME = "stipple-project.json";

  /** A copy at the archive's other end, without which one bad byte could cost everything. */
  static final String SPARE = NAME + ".spare";

  record SavedGroup(String name, Similarity transform, List<SavedItem> items) {}

  /** Its state is a part too, so that a layer outlives damage to it. */
  record SavedItem(
      String name,
      String holds,
      boolean visible,
      boolean locked,
      Part layer,
      Part state,
      List<Part> attachments) {}

  record State(
      Rows selected, Rows hidden, String style, @Nullable Palette palette, @Nullable Ramp ramp) {
    static final PartFormat<State, State> FORMAT = PartFormat.plain("selection", 1, State.class);
  }

  /** A layer or an attachment. Where its data has a column, that is an index into its entries. */
  record Part(String type, int version, List<Entry> entries, JsonNode data) {}

  /** A column in the archive. */
  record Entry(String name, ScalarType type, int rows) {
    long bytes() {
      return (long) rows * type.bytes();
    }
  }

  Stream<Part> parts() {
    return groups.stream().flatMap(group -> group.items.stream()).flatMap(Manifest::parts);
  }

  static Stream<Part> parts(SavedItem item) {
    return Stream.concat(Stream.of(item.layer, item.state), item.attachments.stream());
  }
}
