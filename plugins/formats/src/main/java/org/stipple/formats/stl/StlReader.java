package org.stipple.formats.stl;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.TextInput;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Polygons;
import org.stipple.formats.mesh.Positions;
import org.stipple.formats.mesh.Surface;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;

/** Flat triangles that share no vertices. The stored normals are often wrong, and are not read. */
public final class StlReader implements LayerReader {
  private static final Pattern TEXT =
      Pattern.compile("(?i)(\u00ef\u00bb\u00bf)?\\s*solid[^\r\n]*+\\s*+(facet|endsolid)");

  private static final Pattern ORIGIN =
      Pattern.compile(StlWriter.ORIGIN + "(-?\\d{1,30}) (-?\\d{1,30}) (-?\\d{1,30})");
  static final int TITLE_BYTES = 80;

  /** A normal, three vertices, and two spare bytes. */
  static final int RECORD_BYTES = 50;

  @Override
  public String description() {
    return "STL meshes";
  }

  /** A binary STL has no mark but its size, so a damaged one is known by its name. */
  @Override
  public Match match(Path source, String head) throws IOException {
    return !head.isEmpty()
            && (TEXT.matcher(head).lookingAt()
                || Formats.nameOf(source).toLowerCase(Locale.ROOT).endsWith(".stl")
                || hasBinarySize(source))
        ? Match.GENERAL
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    // The title of a binary file may start with "solid" too.
    String head = Formats.head(source);
    boolean text = !hasBinarySize(source) && head.chars().noneMatch(letter -> letter == 0);
    Progress reading = progress.part(0, 0.8);
    if (text && !TEXT.matcher(head).lookingAt()) {
      throw new IOException("it is cut off or not an STL: it does not start with a solid's facet");
    }
    PointCloud vertices =
        text ? text(source, reading) : new PointCloud(binary(source, notes, reading), origin(head));
    Numbers corners = new Numbers();
    while (corners.size() < vertices.count()) {
      corners.add(corners.size());
    }
    Surface surface =
        new Surface(vertices, vertices.count(), Polygons.triangles(corners), source, notes);
    MeshPart part = Parts.bare(surface.vertices(), surface.triangles(progress.part(0.8, 1)));
    return Imported.of(source, Parts.layer(List.of(part), new Vector3d(0, 0, 1)), notes);
  }

  private static Vector3d origin(String head) {
    Matcher title = ORIGIN.matcher(head);
    return title.lookingAt()
        ? new Vector3d(
            IntStream.rangeClosed(1, 3)
                .mapToDouble(k -> Double.parseDouble(title.group(k)))
                .toArray())
        : new Vector3d();
  }

  private static boolean hasBinarySize(Path file) throws IOException {
    if (Files.size(file) < TITLE_BYTES + 4 + RECORD_BYTES) {
      return false;
    }
    try (BinaryInput in = new BinaryInput(file)) {
      return announced(in) * RECORD_BYTES == in.remaining();
    }
  }

  private static long announced(BinaryInput in) throws IOException {
    in.skip(TITLE_BYTES);
    return Integer.toUnsignedLong(in.next(4).getInt());
  }

  private static Table binary(Path file, List<Note> notes, Progress progress) throws IOException {
    try (BinaryInput in = new BinaryInput(file)) {
      int count = in.checkedCount(announced(in), RECORD_BYTES);
      Numbers.checkCount(3L * count);
      List<Column.Builder> axes =
          PointLayer.XYZ.stream().map(_ -> Column.builder(ScalarType.FLOAT32, 3 * count)).toList();
      byte[] record = new byte[RECORD_BYTES];
      for (int face = 0; face < count; face++) {
        if (face % 8192 == 0) {
          progress.advance("Reading", (double) face / count);
        }
        in.next(RECORD_BYTES).get(record);
        for (int axis = 0; axis < 3; axis++) {
          axes.get(axis).copyFrom(3 * face, 3, record, 12 + 4 * axis, 12);
        }
      }
      if (in.remaining() >= RECORD_BYTES) {
        notes.add(
            Note.warning(
                file + ": left out " + in.remaining() + " bytes after the announced triangles"));
      }
      Table table = Table.ofRows(3 * count);
      for (int axis = 0; axis < 3; axis++) {
        table = table.with(PointLayer.XYZ.get(axis), axes.get(axis).build());
      }
      return table;
    }
  }

  private static PointCloud text(Path file, Progress progress) throws IOException {
    Positions xyz = new Positions();
    try (TextInput in = new TextInput(file)) {
      boolean ended = false;
      int corners = 0;
      while (in.nextLine()) {
        in.report(progress);
        switch (in.word().toLowerCase(Locale.ROOT)) {
          case "solid", "facet" -> ended = false;
          case "endsolid" -> ended = true;
          case "vertex" -> {
            xyz.add(in.number(), in.number(), in.number());
            corners++;
          }
          case "endfacet" -> {
            if (corners != 3) {
              throw in.error("a facet has " + corners + " vertices, not 3");
            }
            corners = 0;
          }
          default -> {}
        }
      }
      if (!ended || corners > 0) {
        throw new EOFException();
      }
    }
    return xyz.drain();
  }
}
