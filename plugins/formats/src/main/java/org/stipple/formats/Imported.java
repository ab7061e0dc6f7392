package org.stipple.formats;

import java.nio.file.Path;
import java.util.List;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;

/** What a reader made of a file or folder, and what it assumed, mended or dropped on the way. */
public record Imported(Group group, List<Note> notes) {
  public Imported {
    notes = List.copyOf(notes);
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
