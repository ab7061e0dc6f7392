package org.stipple.formats.obj;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.mesh.Exports;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/** Writes a mesh as OBJ, with its material library and its textures beside it. */
public final class ObjWriter implements LayerWriter {
  @Override
  public String extension() {
    return "obj";
  }

  @Override
  public boolean writes(Class<? extends Layer> kind) {
    return kind == MeshLayer.class;
  }

  /** A stream has no room for a library. */
  @Override
  public List<Note> write(Layer layer, OutputStream out, Progress progress) throws IOException {
    List<MeshPart> parts = Exports.parts((MeshLayer) layer);
    ObjLines.write(parts, Map.of(), out, progress);
    List<String> lost = new ArrayList<>(Exports.otherColumns(parts));
    if (MtlWriter.isNeeded(parts)) {
      lost.add("materials, which need a file of their own");
    }
    return Exports.leftOut("An OBJ", lost);
  }

  /** The OBJ goes into place last, and the files beside it stay only if it does. */
  @Override
  public List<Note> write(Layer layer, Path target, Progress progress) {
    List<MeshPart> parts = Exports.parts((MeshLayer) layer);
    if (!MtlWriter.isNeeded(parts)) {
      return LayerWriter.super.write(layer, target, progress);
    }
    List<String> lost = new ArrayList<>(MtlWriter.lost(parts));
    lost.addAll(Exports.otherColumns(parts));
    List<Note> notes = new ArrayList<>(Exports.leftOut("An OBJ", lost));
    Map<Finish, String> materials = MtlWriter.names(parts);
    SideFiles files = new SideFiles(target);
    try {
      OutputFile.write(
          target,
          out -> {
            String library = MtlWriter.add(parts, files, progress.part(0, 0.2));
            out.write(("mtllib " + library + "\n").getBytes(StandardCharsets.UTF_8));
            ObjLines.write(parts, materials, out, progress.part(0.2, 1));
            files.write();
            notes.add(Note.info("Keep " + library + ", and any pictures it names, beside the OBJ"));
          });
    } catch (RuntimeException | Error e) {
      files.undo();
      throw e;
    }
    return notes;
  }
}
