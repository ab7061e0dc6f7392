package org.stipple.formats.obj;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.stipple.formats.mesh.Exports;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;

/** Writes the vertices and faces of an OBJ, with the digits that give each number back exactly. */
final class ObjLines {
  private static final int BATCH_LINES = 16 * Parallel.BLOCK;
  private static final List<String> CHANNELS =
      IntStream.range(0, 256)
          .mapToObj(value -> String.format(Locale.ROOT, " %.6f", value / 255.0))
          .toList();

  private final OutputStream out;
  private final Progress progress;
  private final boolean colours;
  private final double total;

  /** How many of each have been written. */
  private long positions;

  private long uvs;
  private long normals;
  private long triangles;

  private ObjLines(List<MeshPart> parts, OutputStream out, Progress progress) {
    this.out = out;
    this.progress = progress;
    colours = parts.stream().anyMatch(part -> part.vertices().hasColour());
    total = parts.stream().mapToLong(MeshPart::triangles).sum();
  }

  static void write(
      List<MeshPart> parts, Map<Finish, String> materials, OutputStream out, Progress progress)
      throws IOException {
    if (parts.isEmpty()) {
      throw new IOException("the mesh is empty");
    }
    ObjLines lines = new ObjLines(parts, out, progress);
    for (MeshPart part : parts) {
      lines.part(part, materials);
    }
  }

  private void part(MeshPart part, Map<Finish, String> materials) throws IOException {
    Table table = part.vertices().table();
    Column[] uv = columns(table, MeshPart.UV);
    Column[] normal = columns(table, PointLayer.NORMAL);
    positions(part.vertices());
    lines(
        uv.length == 0 ? 0 : table.rows(),
        (line, row) -> {
          line.append("vt ").append((float) Exports.finite(uv[0].get(row)));
          line.append(' ').append((float) (1 - Exports.finite(uv[1].get(row))));
        });
    lines(
        normal.length == 0 ? 0 : table.rows(),
        (line, row) -> {
          line.append("vn");
          for (Column axis : normal) {
            line.append(' ').append(axis.getFloat(row));
          }
        });
    String material = materials.get(part.finish());
    lines(material == null ? 0 : 1, (line, _) -> line.append("usemtl ").append(material));
    faces(part, uv.length > 0, normal.length > 0);
    positions += table.rows();
    uvs += uv.length == 0 ? 0 : table.rows();
    normals += normal.length == 0 ? 0 : table.rows();
    triangles += part.triangles();
  }

  /** Programs expect all vertices to have colours or none. White leaves a material as it is. */
  private void positions(PointCloud vertices) throws IOException {
    Column[] xyz = columns(vertices.table(), PointLayer.XYZ);
    Vector3dc origin = vertices.origin();
    IntUnaryOperator rgb = vertices.hasColour() ? vertices.colours() : _ -> 0xffffff;
    lines(
        vertices.count(),
        (line, row) -> {
          line.append('v');
          for (int axis = 0; axis < 3; axis++) {
            if (origin.get(axis) == 0) {
              line.append(' ').append(xyz[axis].getFloat(row));
            } else {
              line.append(' ').append(origin.get(axis) + xyz[axis].get(row));
            }
          }
          for (int shift = 16; colours && shift >= 0; shift -= 8) {
            line.append(CHANNELS.get((rgb.applyAsInt(row) >> shift) & 0xff));
          }
        });
  }

  private void faces(MeshPart part, boolean hasUv, boolean hasNormals) throws IOException {
    lines(
        part.triangles(),
        (line, triangle) -> {
          line.append('f');
          for (int k = 0; k < 3; k++) {
            int number = part.corners().getInt(3 * triangle + k) + 1;
            line.append(' ').append(positions + number);
            if (hasUv) {
              line.append('/').append(uvs + number);
            }
            if (hasNormals) {
              line.append(hasUv ? "/" : "//").append(normals + number);
            }
          }
        });
  }

  /** Digits are most of the work, so the cores share each batch. */
  private void lines(int count, ObjIntConsumer<StringBuilder> line) throws IOException {
    for (int done = 0, some; done < count; done += some) {
      progress.advance("Writing", triangles / total);
      int first = done;
      some = Math.min(BATCH_LINES, count - first);
      byte[][] blocks = new byte[Math.ceilDiv(some, Parallel.BLOCK)][];
      Parallel.forBlocks(
          some,
          "Writing",
          progress.silent(),
          (from, to) -> {
            StringBuilder text = new StringBuilder(64 * (to - from));
            for (int row = from; row < to; row++) {
              line.accept(text, first + row);
              text.append('\n');
            }
            blocks[from / Parallel.BLOCK] = text.toString().getBytes(StandardCharsets.UTF_8);
          });
      for (byte[] block : blocks) {
        out.write(block);
      }
    }
  }

  /** None unless it has them all. */
  private static Column[] columns(Table table, List<String> names) {
    return names.stream().allMatch(table::has)
        ? names.stream().map(table::column).toArray(Column[]::new)
        : new Column[0];
  }
}
