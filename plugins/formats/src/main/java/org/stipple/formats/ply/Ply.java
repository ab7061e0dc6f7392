package org.stipple.formats.ply;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/** A PLY file's vertices, under the names and types that it gives them, and its comments. */
public record Ply(Table vertices, List<String> comments) {
  /** The first line, perhaps after the bytes of a byte order mark. */
  private static final Pattern MAGIC = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*ply[ \t]*[\r\n]");

  private static final int BLOCK_ROWS = 2048;

  /** The three numbers of the first comment that starts with some words. */
  public static Optional<Vector3d> vector(List<String> comments, String start) throws IOException {
    Optional<String> comment = comments.stream().filter(text -> text.startsWith(start)).findFirst();
    try {
      return comment.map(
          text ->
              new Vector3d(
                  Arrays.stream(text.substring(start.length()).split(" +"))
                      .mapToDouble(Double::parseDouble)
                      .toArray()));
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new IOException(
          "the comment \"" + comment.orElseThrow() + "\" should end in three numbers", e);
    }
  }

  /** Whether a file that starts like this is a PLY. */
  public static boolean starts(String head) {
    return MAGIC.matcher(head).lookingAt();
  }

  /** What is not a vertex's scalar is left out, with a warning. */
  public static Ply read(Path file, List<Note> notes, Progress progress) {
    PlyContent content =
        FileErrors.naming(file, () -> PlyContent.read(file, false, notes, progress));
    return new Ply(content.vertices(), content.comments());
  }

  /** Writes binary little-endian, with the classic type names. */
  public void write(OutputStream out, Progress progress) throws IOException {
    write(out, "", progress);
  }

  /** {@code more} is the header's lines for elements that the caller writes afterwards. */
  void write(OutputStream out, String more, Progress progress) throws IOException {
    StringBuilder header = new StringBuilder("ply\nformat binary_little_endian 1.0\n");
    comments.forEach(comment -> header.append("comment ").append(comment).append('\n'));
    header.append("element vertex ").append(vertices.rows()).append('\n');
    Set<String> taken = new HashSet<>();
    vertices
        .columns()
        .forEach(
            (name, column) ->
                header
                    .append("property ")
                    .append(PlyHeader.nameOf(column.type()))
                    .append(' ')
                    .append(ColumnNames.unique(name.replaceAll("\\s", "_"), taken))
                    .append('\n'));
    out.write(
        header.append(more).append("end_header\n").toString().getBytes(StandardCharsets.UTF_8));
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
}
