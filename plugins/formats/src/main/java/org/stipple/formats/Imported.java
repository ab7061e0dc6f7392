package org.stipple.formats;

import java.nio.file.Path;
import java.util.List;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.Scene;

/** What a reader made of a file or folder, and what it assumed, mended or dropped on the way. */
public record Imported(Scene scene, List<Note> notes) {
  public Imported {
    notes = List.copyOf(notes);
  }

  public Imported(Group group, List<Note> notes) {
    this(new Scene(List.of(group)), notes);
  }

  /** The first, which is the only one of all but a project. */
  public Group group() {
    return scene.groups().getFirst();
  }

  /** The visible layers but cameras, as the world has them. */
  public List<Layer> content() {
    return scene.visible().stream()
        .filter(placed -> !(placed.layer() instanceof CameraLayer))
        .map(Placed::baked)
        .toList();
  }

  /** One layer, named after its file. */
  public static Imported of(Path file, Layer layer, List<Note> notes) {
    String name = Formats.nameOf(file);
    return new Imported(Group.of(name, List.of(Item.of(name, layer))), notes);
  }

  public List<String> warnings() {
    return notes.stream()
        .filter(note -> note.level() == Note.Level.WARNING)
        .map(Note::text)
        .toList();
  }
}
