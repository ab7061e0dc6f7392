package org.stipple.formats.ply;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.TextInput;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/** A PLY file's vertices, under the names and types that it gives them, and its comments. */
public record Ply(Table vertices, List<String> comments) {
  /** The first line, perhaps after the bytes of a byte order mark. */
  private static final Pattern MAGIC = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*ply[ \t]*[\r\n]");

  private static final int BLOCK_ROWS = 2048;

  private interface Skipper {
    void skip(PlyHeader.Element element) throws IOException;
  }

  /** Whether a file that starts like this is a PLY. */
  public static boolean starts(String head) {
    return MAGIC.matcher(head).lookingAt();
  }

  /** What is not a vertex's scalar is left out, with a warning. */
  public static Ply read(Path file, List<Note> notes, Progress progress) {
    return FileErrors.naming(
        file,
        () -> {
          try (BinaryInput in = new BinaryInput(file)) {
            PlyHeader header = PlyHeader.read(in);
            PlyHeader.Element vertex =
                header.elements().stream()
                    .filter(element -> element.name().equals("vertex"))
                    .findFirst()
                    .orElseThrow(() -> new IOException("the PLY has no vertices"));
            List<Column> columns = readBody(file, in, header, vertex, progress);
            Table table = Table.ofRows((int) vertex.count());
            for (int k = 0; k < columns.size(); k++) {
              String name = vertex.scalars().get(k).name();
              if (table.has(name)) {
                throw new IOException("the PLY header names the property " + name + " twice");
              }
              table = table.with(name, columns.get(k));
            }
            header.elements().stream()
                .filter(element -> !element.equals(vertex) && element.count() > 0)
                .forEach(
                    element ->
                        notes.add(
                            Note.warning(
                                file
                                    + ": read only the vertices, and left out "
                                    + element.count()
                                    + " of element \""
                                    + element.name()
                                    + "\"")));
            if (vertex.hasLists()) {
              notes.add(Note.warning(file + ": left out the vertices' list properties"));
            }
            return new Ply(table, header.comments());
          }
        });
  }

  /** Writes binary little-endian, with the classic type names. */
  public void write(OutputStream out, Progress progress) throws IOException {
    StringBuilder header = new StringBuilder("ply\nformat binary_little_endian 1.0\n");
    comments.forEach(comment -> header.append("comment ").append(comment).append('\n'));
    header.append("element vertex ").append(vertices.rows()).append('\n');
    vertices
        .columns()
        .forEach(
            (name, column) ->
                header
                    .append("property ")
                    .append(PlyHeader.nameOf(column.type()))
                    .append(' ')
                    .append(name.replaceAll("\\s", "_"))
                    .append('\n'));
    out.write(header.append("end_header\n").toString().getBytes(StandardCharsets.UTF_8));
    int stride =
        vertices.columns().values().stream().mapToInt(column -> column.type().bytes()).sum();
    byte[] block = new byte[BLOCK_ROWS * stride];
    for (int first = 0, rows; first < vertices.rows(); first += rows) {
      progress.advance("Writing", (double) first / vertices.rows());
      rows = Math.min(BLOCK_ROWS, vertices.rows() - first);
      int offset = 0;
      for (Column column : vertices.columns().values()) {
        column.copyTo(first, rows, block, offset, stride);
        offset += column.type().bytes();
      }
      out.write(block, 0, rows * stride);
    }
  }

  private static List<Column> readBody(
      Path file, BinaryInput in, PlyHeader header, PlyHeader.Element vertex, Progress progress)
      throws IOException {
    if (header.encoding() != PlyHeader.Encoding.ASCII) {
      PlyBinary body = new PlyBinary(in, header.encoding() == PlyHeader.Encoding.BINARY_BIG_ENDIAN);
      return readAmong(header, vertex, body::skip, () -> body.read(vertex, progress));
    }
    int count = in.checkedCount(vertex.count(), vertex.properties().size());
    try (TextInput text = new TextInput(file)) {
      PlyText body = new PlyText(text);
      return readAmong(header, vertex, body::skip, () -> body.read(vertex, count, progress));
    }
  }

  /**
   * The elements after the vertices are passed over too, so that a file cut off there is noticed.
   */
  private static List<Column> readAmong(
      PlyHeader header,
      PlyHeader.Element vertex,
      Skipper skipper,
      FileErrors.Work<List<Column>> reader)
      throws IOException {
    List<Column> columns = List.of();
    for (PlyHeader.Element element : header.elements()) {
      if (element.equals(vertex)) {
        columns = reader.run();
      } else {
        skipper.skip(element);
      }
    }
    return columns;
  }
}
