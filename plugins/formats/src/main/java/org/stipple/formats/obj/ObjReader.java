package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Numbers;
import org.stipple.formats.mesh.Parts;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.MeshPart;

/** Reads an OBJ as a part for each material, or as a cloud if it has no faces. */
public final class ObjReader implements LayerReader {
  private static final Pattern START =
      Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*+(#|(mtllib|usemtl|[ogsf]|v[tn]?)\\s)");
  private static final Pattern VERTEX =
      Pattern.compile("(?m)^(\u00ef\u00bb\u00bf)?[ \t]*+v([ \t]++[-+.\\d][-+.\\deE]*+){3}");

  @Override
  public String description() {
    return "OBJ meshes and clouds";
  }

  /** The first vertex may lie beyond the head, so the name counts too. */
  @Override
  public Match match(Path source, String head) {
    return START.matcher(head).lookingAt()
            && head.indexOf(0) < 0
            && (Formats.nameOf(source).toLowerCase(Locale.ROOT).endsWith(".obj")
                || VERTEX.matcher(head).find())
        ? Match.GENERAL
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    ObjText text = ObjText.read(source, progress.part(0, 0.8));
    if (text.positions.size() == 0) {
      throw new IOException("the OBJ has no vertices");
    }
    if (text.linesAndCurves > 0) {
      notes.add(Note.warning(source + ": lines and curves left out: " + text.linesAndCurves));
    }
    if (!text.materials.isEmpty()) {
      List<MeshPart> parts = new ObjParts(text, source, notes).parts(progress.part(0.8, 1));
      return Imported.of(source, Parts.layer(parts, Parts.Y_UP), notes);
    }
    PointCloud points = ObjParts.vertices(text);
    Table table =
        Numbers.drain(text.normals, PointLayer.NORMAL, ScalarType.FLOAT32, points.table());
    Table finite = Clouds.dropUnless(table, points.finiteIn(PointLayer.XYZ), source, notes);
    return Imported.of(source, points.withTable(finite), notes);
  }
}
