package org.stipple.formats.ply;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.VertexNormals;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Srgb;

/** Writes a mesh's parts as one binary PLY, with the materials' colours in the vertices. */
public final class MeshPlyWriter implements LayerWriter {
  private static final int FACE_BYTES = 13;

  @Override
  public String extension() {
    return "ply";
  }

  @Override
  public boolean writes(Class<? extends Layer> kind) {
    return kind == MeshLayer.class;
  }

  @Override
  public List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    List<MeshPart> parts = ((MeshLayer) layer).parts();
    Column corners = corners(parts);
    Vector3dc up = ((MeshLayer) layer).up();
    List<String> comments =
        new ArrayList<>(List.of(MeshPly.UP + up.x() + " " + up.y() + " " + up.z()));
    if (parts.stream().anyMatch(part -> part.finish().lit())) {
      comments.add(MeshPly.LIT);
    }
    new Ply(vertices(parts, corners), comments)
        .write(
            out,
            "element face " + corners.size() / 3 + "\nproperty list uchar int vertex_indices\n",
            progress.part(0, 0.5));
    ByteBuffer block = ByteBuffer.allocate(4096 * FACE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int k = 0; k < corners.size(); k += 3) {
      block.put((byte) 3);
      for (int corner = k; corner < k + 3; corner++) {
        block.putInt(corners.getInt(corner));
      }
      if (!block.hasRemaining() || k + 3 == corners.size()) {
        progress.advance("Writing", 0.5 + 0.5 * k / corners.size());
        out.write(block.array(), 0, block.position());
        block.clear();
      }
    }
    return parts.stream()
            .map(MeshPart::finish)
            .anyMatch(finish -> finish.texture() != null || finish.glowTexture() != null)
        ? List.of(Note.warning("The mesh's textures are left out, since a PLY holds no pictures"))
        : List.of();
  }

  private static Column corners(List<MeshPart> parts) throws IOException {
    long count = parts.stream().mapToLong(part -> part.corners().size()).sum();
    Numbers.checkCount(count);
    Column.Builder corners = Column.builder(ScalarType.INT32, (int) count);
    int next = 0;
    int first = 0;
    for (MeshPart part : parts) {
      for (int k = 0; k < part.corners().size(); k++) {
        corners.set(next++, first + part.corners().getInt(k));
      }
      first += part.vertices().count();
    }
    return corners.build();
  }

  private static Table vertices(List<MeshPart> parts, Column corners) throws IOException {
    boolean colours =
        parts.stream()
            .anyMatch(part -> part.vertices().hasColour() || !part.finish().equals(Finish.PLAIN));
    boolean alpha =
        parts.stream()
            .anyMatch(
                part ->
                    part.vertices().table().has(MeshPart.ALPHA)
                        || part.finish().cover() == Finish.Cover.GLASS);
    Table joined =
        parts.stream()
            .map(part -> tinted(part, colours, alpha))
            .reduce(Table::append)
            .orElseThrow(() -> new IOException("the mesh is empty"));
    // Where only some parts have normals, the others' are zero so far.
    Table table = VertexNormals.mended(new PointCloud(joined), corners).table();
    return MeshPart.UV.stream().allMatch(table::has)
        ? MeshPly.flipped(table, MeshPart.UV, MeshPly.UV_NAMES.getFirst())
        : table;
  }

  private static Table tinted(MeshPart part, boolean colours, boolean alpha) {
    Table table = CloudPly.withoutOrigin(part.vertices()).withoutWorking();
    Finish finish = part.finish();
    for (int channel = 0; channel < 3 && colours; channel++) {
      double factor = finish.colour().get(channel);
      table =
          mapped(
              table,
              PointCloud.RGB.get(channel),
              value -> 255 * Srgb.fromLinear(factor * Srgb.toLinear(value / 255.0)));
    }
    double opacity = finish.cover() == Finish.Cover.SOLID ? 1 : finish.colour().w();
    return alpha ? mapped(table, MeshPart.ALPHA, value -> opacity * value) : table;
  }

  /** Maps a column of bytes, which is all 255 if the table lacks it. */
  private static Table mapped(Table table, String name, IntToDoubleFunction map) {
    double[] results = IntStream.range(0, 256).mapToDouble(map).toArray();
    Column old = table.columns().get(name);
    return table.with(
        name,
        Column.of(
            ScalarType.UINT8,
            table.rows(),
            row -> results[old == null ? 255 : Math.clamp(old.getInt(row), 0, 255)]));
  }
}
