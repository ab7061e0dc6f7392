package org.stipple.formats.stl;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Exports;
import org.stipple.scene.Bounds;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/** Writes a mesh's triangles as a binary STL. */
public final class StlWriter implements LayerWriter {
  /** Starts the title of a file whose coordinates count from three whole numbers, which follow. */
  static final String ORIGIN = "Stipple origin ";

  private static final int BLOCK_TRIANGLES = 4096;

  @Override
  public String extension() {
    return "stl";
  }

  @Override
  public boolean writes(Class<? extends Layer> kind) {
    return kind == MeshLayer.class;
  }

  @Override
  public List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    MeshLayer mesh = (MeshLayer) layer;
    Bounds box = mesh.bounds().orElseThrow(() -> new IOException("the mesh is empty"));
    List<Note> notes = new ArrayList<>(Exports.leftOut("An STL", lost(mesh.parts())));
    Vector3d origin = floatsSuffice(mesh, box) ? new Vector3d() : box.centre().round();
    String title = "Stipple";
    if (origin.length() > 0) {
      String place = String.format(Locale.ROOT, "%.0f %.0f %.0f", origin.x, origin.y, origin.z);
      title = ORIGIN + place;
      notes.add(
          Note.warning(
              "Floats cannot hold positions this far out, so the mesh is written relative to "
                  + place
                  + ". Stipple restores that on reading; other programs do not."));
    }
    if (title.length() >= StlReader.TITLE_BYTES || !Float.isFinite((float) box.diagonal())) {
      throw new IOException("not written, because its coordinates are too large for an STL");
    }
    ByteBuffer block =
        ByteBuffer.allocate(BLOCK_TRIANGLES * StlReader.RECORD_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    block.put(title.getBytes(StandardCharsets.US_ASCII)).position(StlReader.TITLE_BYTES);
    flush(block.putInt(mesh.triangles()), out);
    double done = 0;
    for (MeshPart part : mesh.parts()) {
      double share = (double) part.triangles() / mesh.triangles();
      write(part, origin, block, out, progress.part(done, done + share));
      done += share;
    }
    return notes;
  }

  private static void write(
      MeshPart part, Vector3dc origin, ByteBuffer block, OutputStream out, Progress progress)
      throws IOException {
    Column[] xyz =
        PointLayer.XYZ.stream().map(part.vertices().table()::column).toArray(Column[]::new);
    Vector3d shift = part.vertices().origin().sub(origin, new Vector3d());
    Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
    Vector3d normal = new Vector3d();
    Vector3d edge = new Vector3d();
    for (int triangle = 0; triangle < part.triangles(); triangle++) {
      for (int k = 0; k < 3; k++) {
        int row = part.corners().getInt(3 * triangle + k);
        corners[k].set(xyz[0].get(row), xyz[1].get(row), xyz[2].get(row)).add(shift);
      }
      corners[1].sub(corners[0], normal).cross(corners[2].sub(corners[0], edge)).normalize();
      put(block, normal.isFinite() ? normal : normal.zero());
      for (Vector3d corner : corners) {
        put(block, corner);
      }
      if (!block.putShort((short) 0).hasRemaining()) {
        progress.advance("Writing", (double) triangle / part.triangles());
        flush(block, out);
      }
    }
    flush(block, out);
  }

  /** Whether the step between floats out there is under a hundredth of a typical edge. */
  private static boolean floatsSuffice(MeshLayer mesh, Bounds box) {
    return mesh.parts().stream().allMatch(part -> part.vertices().origin().length() == 0)
        || Math.ulp((float) box.centre().length())
            < box.diagonal() / Math.sqrt(mesh.triangles()) / 100;
  }

  private static List<String> lost(List<MeshPart> parts) {
    List<String> lost = new ArrayList<>();
    if (parts.stream()
        .anyMatch(part -> part.vertices().hasColour() || !part.finish().equals(Finish.PLAIN))) {
      lost.add("colours");
    }
    if (parts.stream().flatMap(part -> Exports.skins(part.finish())).findAny().isPresent()) {
      lost.add("textures");
    }
    if (parts.stream().anyMatch(part -> part.vertices().table().has(PointLayer.NORMAL.get(0)))) {
      lost.add("the vertices' normals");
    }
    lost.addAll(Exports.otherColumns(parts));
    return lost;
  }

  private static void put(ByteBuffer block, Vector3d vector) {
    block.putFloat((float) vector.x).putFloat((float) vector.y).putFloat((float) vector.z);
  }

  private static void flush(ByteBuffer block, OutputStream out) throws IOException {
    out.write(block.array(), block.arrayOffset(), block.position());
    block.clear();
  }
}
