package org.stipple.gs.splats.gltf;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.stipple.formats.Note;
import org.stipple.formats.gltf.Accessor;
import org.stipple.formats.gltf.Glb;
import org.stipple.formats.gltf.Primitive;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.Axes;
import org.stipple.gs.splats.formats.Losses;
import org.stipple.gs.splats.formats.Precision;
import org.stipple.gs.splats.formats.SplatWriter;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.mesh.Srgb;

/** Writes splats as one primitive of floats, which other viewers show as coloured points. */
public final class SplatGlbWriter implements SplatWriter {
  @Override
  public String extension() {
    return "glb";
  }

  @Override
  public void write(SplatLayer layer, OutputStream out, List<Note> notes, Progress progress)
      throws IOException {
    if (layer.count() == 0) {
      throw new IOException("not written, because a GLB must have at least one splat");
    }
    // Some readers refuse a node with a translation, so there is one only where floats need it.
    SplatLayer splats =
        Axes.LUF.fromPly(Precision.floatsSuffice(layer) ? Precision.aboutZero(layer) : layer);
    Losses losses = new Losses("A GLB", splats, notes);
    losses.columns();
    losses.mark();
    Glb glb = new Glb();
    glb.uses(SplatPrimitive.EXTENSION);
    Map<String, Object> extension =
        Glb.object("kernel", "ellipse", "colorSpace", SplatGltfReader.SRGB);
    Map<String, Object> primitive =
        Glb.object(
            "attributes", attributes(glb, SplatPrimitive.of(splats)),
            "mode", Primitive.POINTS,
            "extensions", Map.of(SplatPrimitive.EXTENSION, extension));
    glb.place(List.of(primitive), splats.origin());
    glb.write(out, progress);
  }

  private static Map<String, Object> attributes(Glb glb, SplatPrimitive splats) throws IOException {
    int count = splats.count();
    Accessor opacity =
        new Accessor(count, 1, (row, _) -> 1 / (1 + Math.exp(-splats.opacities().get(row, 0))));
    Accessor base = splats.harmonics().getFirst();
    Accessor.Values fallback =
        (row, k) ->
            k == 3
                ? opacity.get(row, 0)
                : Srgb.toLinear(Math.clamp(Harmonics.toColour(base.get(row, k)), 0, 1));
    Map<String, Object> attributes = Glb.object("POSITION", glb.positions(splats.positions()));
    attributes.put("COLOR_0", glb.attribute(new Accessor(count, 4, fallback), ScalarType.UINT8));
    Accessor.Values sizes =
        (row, k) -> Math.min(Float.MAX_VALUE, Math.exp(splats.logScale(row, k)));
    floats(glb, attributes, "ROTATION", unit(SplatPrimitive.aboutOwnZ(splats.rotations(), 1)));
    floats(glb, attributes, "SCALE", new Accessor(count, 3, sizes));
    floats(glb, attributes, "OPACITY", opacity);
    for (int k = 0; k < splats.harmonics().size(); k++) {
      floats(glb, attributes, SplatPrimitive.harmonicName(k), splats.harmonics().get(k));
    }
    return attributes;
  }

  private static void floats(Glb glb, Map<String, Object> attributes, String name, Accessor rows) {
    attributes.put(SplatPrimitive.PREFIX + name, glb.attribute(rows, ScalarType.FLOAT32));
  }

  /** A quaternion of no length is no turn. */
  private static Accessor unit(Accessor turns) {
    return new Accessor(
        turns.count(),
        4,
        (row, k) -> {
          double squared = 0;
          for (int part = 0; part < 4; part++) {
            squared += turns.get(row, part) * turns.get(row, part);
          }
          return squared > 0 ? turns.get(row, k) / Math.sqrt(squared) : k == 3 ? 1 : 0;
        });
  }
}
