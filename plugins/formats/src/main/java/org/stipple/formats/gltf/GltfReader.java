package org.stipple.formats.gltf;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Surface;
import org.stipple.formats.mesh.VertexNormals;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;
import tools.jackson.databind.JsonNode;

/** Reads the default scene of a glTF or GLB: its triangles as a mesh, and its points as a cloud. */
public final class GltfReader implements LayerReader {
  private static final Pattern OBJECT = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*\\{");
  private static final Pattern OWN_KEY =
      Pattern.compile(
          "\"(accessors|bufferViews)\"\\s*:\\s*\\[|\"asset\"\\s*:\\s*\\{[^}]*\"version\"");
  private static final String SPLATS = "KHR_gaussian_splatting";

  /** What primitives must share to be joined. */
  private record Kind(
      boolean points, Materials.Material material, boolean normals, int channels, boolean uvs) {}

  @Override
  public String description() {
    return "glTF and GLB meshes";
  }

  /** A data URI may fill the head, so the name counts too. */
  @Override
  public Match match(Path source, String head) {
    return head.startsWith(Gltf.MAGIC)
            || (OBJECT.matcher(head).lookingAt()
                && (Formats.nameOf(source).toLowerCase(Locale.ROOT).endsWith(".gltf")
                    || OWN_KEY.matcher(head).find()))
        ? Match.GENERAL
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      Gltf gltf = new Gltf(source, arena);
      String required = unsupported(gltf, "extensionsRequired");
      if (!required.isEmpty()) {
        throw new IOException("it requires glTF extensions that are not supported: " + required);
      }
      String ignored = unsupported(gltf, "extensionsUsed");
      if (!ignored.isEmpty()) {
        notes.add(
            Note.warning(source + ": ignored glTF extensions that are not supported: " + ignored));
      }
      if (!gltf.root.path("animations").isEmpty() || !gltf.root.path("skins").isEmpty()) {
        notes.add(Note.info(source + ": read in its base pose, without animations and skins"));
      }
      Map<Kind, Batch> batches = batches(gltf, notes, progress.part(0, 0.5));
      if (batches.isEmpty()) {
        throw new IOException(
            "its scene has no triangles or points"
                + (ignored.isEmpty() ? "" : " without the unsupported extensions " + ignored));
      }
      return new Imported(group(batches, source, notes, progress.part(0.5, 1)), notes);
    }
  }

  private static String unsupported(Gltf gltf, String list) {
    return gltf.root
        .path(list)
        .valueStream()
        .map(name -> name.asString(""))
        .filter(name -> !Materials.EXTENSIONS.contains(name))
        .filter(name -> !List.of(DracoData.EXTENSION, "KHR_mesh_quantization").contains(name))
        .collect(Collectors.joining(", "));
  }

  private static Map<Kind, Batch> batches(Gltf gltf, List<Note> notes, Progress progress)
      throws IOException {
    Materials materials = new Materials(gltf, notes);
    IdentityHashMap<JsonNode, Primitive> primitives = new IdentityHashMap<>();
    Map<Kind, Batch> batches = new LinkedHashMap<>();
    List<Placements.Placement> placements = Placements.of(gltf);
    int lines = 0;
    for (int k = 0; k < placements.size(); k++) {
      progress.advance("Reading", (double) k / placements.size());
      JsonNode json = placements.get(k).primitive();
      int mode = Primitive.mode(json);
      if (mode < Primitive.POINTS || mode > Primitive.FAN) {
        throw Gltf.damaged("a primitive has the mode " + mode);
      } else if (mode != Primitive.POINTS && mode < Primitive.TRIANGLES) {
        lines++;
      } else if (!json.path("extensions").has(SPLATS)) {
        Materials.Material material = materials.of(json);
        Primitive primitive = primitives.get(json);
        if (primitive == null) {
          primitive = new Primitive(gltf, json, material.mapping().set());
          primitives.put(json, primitive);
        }
        Kind kind =
            new Kind(
                mode == Primitive.POINTS,
                material,
                primitive.normals != null,
                primitive.colours == null ? 0 : primitive.colours.width(),
                primitive.uvs != null);
        batches.computeIfAbsent(kind, _ -> new Batch()).add(primitive, placements.get(k).matrix());
      }
    }
    if (lines > 0) {
      notes.add(Note.warning(gltf.file + ": primitives of lines left out: " + lines));
    }
    return batches;
  }

  private static Group group(
      Map<Kind, Batch> batches, Path file, List<Note> notes, Progress progress) throws IOException {
    List<MeshPart> parts = new ArrayList<>();
    List<PointCloud> clouds = new ArrayList<>();
    for (Map.Entry<Kind, Batch> batch : batches.entrySet()) {
      double done = parts.size() + clouds.size();
      Progress share = progress.part(done / batches.size(), (done + 1) / batches.size());
      Materials.Material material = batch.getKey().material();
      Table table = batch.getValue().table(material.mapping().map(), share.part(0, 0.5));
      if (batch.getKey().points()) {
        clouds.add(new PointCloud(table));
        continue;
      }
      int[] corners = batch.getValue().triangles();
      Surface surface = new Surface(table, corners, face -> 3 * face, file);
      int[] triangles = surface.triangles(corners.length / 3, share.part(0.5, 1));
      surface.report(notes);
      Finish finish = material.finish();
      parts.add(
          finish == null
              ? Parts.bare(surface.vertices(), triangles)
              : Parts.of(surface.vertices(), triangles, finish));
    }
    String name = Formats.nameOf(file);
    List<Item> items = new ArrayList<>();
    if (!parts.isEmpty()) {
      items.add(Item.of(name, Parts.layer(parts, Parts.Y_UP)));
    }
    clouds.stream()
        .reduce(PointCloud::joined)
        .map(cloud -> VertexNormals.mended(Clouds.of(cloud.table(), file, notes), new int[0]))
        .ifPresent(cloud -> items.add(Item.of(parts.isEmpty() ? name : name + " points", cloud)));
    return Group.of(name, items);
  }
}
