package org.stipple.formats.ply;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.Limits;
import org.stipple.formats.text.TextBlocks;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/** What is read of a PLY: the scalars of its vertices and faces, and the faces' lists by name. */
record PlyContent(Table vertices, Table faces, Map<String, PlyList> lists, List<String> comments) {
  /** A cloud is read so many blocks at a time, which the cores share. */
  private static final int BLOCKS = 8;

  /** Reads elements in their order, in one encoding. */
  interface Body {
    void skip(PlyHeader.Element element) throws IOException;

    /** Gives a column for each property that is no list, and fills the given lists. */
    List<Column> read(PlyHeader.Element element, Map<String, PlyList> lists, Progress progress)
        throws IOException;
  }

  /** Other elements are passed over, with a warning, so that a file cut off there is noticed. */
  static PlyContent read(Path file, boolean withFaces, List<Note> notes, Progress progress)
      throws IOException {
    return read(file, withFaces, null, notes, progress);
  }

  /** With a cloud, the vertices go there a block at a time, and the result has none. */
  static PlyContent read(
      Path file,
      boolean withFaces,
      @Nullable CloudBuilder cloud,
      List<Note> notes,
      Progress progress)
      throws IOException {
    try (BinaryInput in = new BinaryInput(file);
        TextBlocks text = new TextBlocks(file)) {
      PlyHeader header = PlyHeader.read(in);
      Body body =
          header.encoding() == PlyHeader.Encoding.ASCII
              ? new PlyText(text, header)
              : new PlyBinary(in, header.encoding() == PlyHeader.Encoding.BINARY_BIG_ENDIAN);
      List<String> wanted = withFaces ? List.of("vertex", "face") : List.of("vertex");
      Map<String, Table> tables = new HashMap<>();
      Map<String, PlyList> lists = new HashMap<>();
      for (PlyHeader.Element element : header.elements()) {
        String name = element.name();
        if (!wanted.contains(name) || tables.containsKey(name)) {
          body.skip(element);
          if (element.count() > 0) {
            notes.add(
                Note.warning(
                    file + ": left out " + element.count() + " of element \"" + name + "\""));
          }
          continue;
        }
        in.checkedCount(
            element.count(),
            body instanceof PlyText ? element.properties().size() : element.leastBytes());
        Limits.columns(element.properties().size());
        checkNames(element);
        boolean faces = name.equals("face");
        if (faces) {
          element.properties().stream()
              .filter(property -> property.lengthType() != null)
              .forEach(property -> lists.put(property.name(), new PlyList()));
        } else if (element.hasLists()) {
          notes.add(Note.warning(file + ": left out the vertices' list properties"));
        }
        Progress share =
            progress.part(
                (double) tables.size() / wanted.size(), (tables.size() + 1.0) / wanted.size());
        if (cloud == null) {
          tables.put(name, table(element, body.read(element, faces ? lists : Map.of(), share)));
        } else {
          stream(element, body, cloud, share);
          tables.put(name, Table.ofRows(0));
        }
      }
      Table vertices = tables.get("vertex");
      if (vertices == null) {
        throw new IOException("the PLY has no vertices");
      }
      return new PlyContent(
          vertices, tables.getOrDefault("face", Table.ofRows(0)), lists, header.comments());
    }
  }

  private static void stream(
      PlyHeader.Element element, Body body, CloudBuilder cloud, Progress progress)
      throws IOException {
    long done = 0;
    do {
      progress.advance("Reading", (double) done / Math.max(1, element.count()));
      long rows =
          Math.min(element.count() - done, (long) BLOCKS * Limits.blockRows(element.leastBytes()));
      PlyHeader.Element some = new PlyHeader.Element(element.name(), rows, element.properties());
      cloud.add(table(some, body.read(some, Map.of(), Progress.NONE)));
      done += rows;
    } while (done < element.count());
  }

  private static void checkNames(PlyHeader.Element element) throws IOException {
    Map<String, PlyHeader.Property> seen = new HashMap<>();
    for (PlyHeader.Property property : element.properties()) {
      if (seen.put(property.name(), property) != null) {
        throw new IOException("the PLY header names the property " + property.name() + " twice");
      }
    }
  }

  private static Table table(PlyHeader.Element element, List<Column> columns) {
    return Clouds.table(
        (int) element.count(),
        element.scalars().stream().map(PlyHeader.Property::name).toList(),
        columns);
  }
}
