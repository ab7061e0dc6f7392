package org.stipple.formats.gltf;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Parts;
import org.stipple.formats.mesh.Polygons;
import org.stipple.formats.mesh.Surface;
import org.stipple.formats.mesh.VertexNormals;
import org.stipple.scene.Column;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Similarity;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;
import tools.jackson.databind.JsonNode;

/** Reads the default scene of a glTF or GLB: its triangles as a mesh, and its points as a cloud. */
public final class GltfReader implements LayerReader {
  private static final Pattern OBJECT = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*\\{");
  private static final Pattern OWN_KEY =
      Pattern.compile(
          "\"(accessors|bufferViews)\"\\s*:\\s*\\[|\"asset\"\\s*:\\s*\\{[^}]*\"version\"");
  private static final List<String> GEOMETRY =
      List.of(DracoData.EXTENSION, Placements.INSTANCING, "KHR_mesh_quantization");

  /** Without one of these extensions the shapes are still right, so none is ever required. */
  private static final Pattern LOOKS = Pattern.compile("[A-Z]+_(materials|texture|lights)_.*");

  /** What primitives must share to be joined. */
  private record Kind(
      boolean points, Materials.Material material, boolean normals, int channels, boolean uvs) {}

  @Override
  public String description() {
    return "glTF and GLB meshes";
  }

  @Override
  public Match match(Path source, String head) {
    return starts(source, head) ? Match.GENERAL : Match.NONE;
  }

  /** Whether a file is a glTF or a GLB. A data URI may fill the head, so the name counts too. */
  public static boolean starts(Path source, String head) {
    return head.startsWith(Gltf.MAGIC)
        || (OBJECT.matcher(head).lookingAt()
            && (Formats.nameOf(source).toLowerCase(Locale.ROOT).endsWith(".gltf")
                || OWN_KEY.matcher(head).find()));
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      Gltf gltf = new Gltf(source, arena);
      checkExtensions(gltf, List.of(), notes);
      List<Item> items = items(gltf, Placements.of(gltf), notes, progress);
      if (items.isEmpty()) {
        throw new IOException("its scene has no triangles or points");
      }
      return new Imported(Group.of(Formats.nameOf(source), items), notes);
    }
  }

  /** Refuses, or warns of, the extensions that neither this reader nor its caller knows. */
  public static void checkExtensions(Gltf gltf, List<String> known, List<Note> notes)
      throws IOException {
    List<String> supported =
        Stream.of(known, GEOMETRY, Meshopt.EXTENSIONS, Materials.EXTENSIONS)
            .flatMap(List::stream)
            .toList();
    String required =
        unsupported(gltf, "extensionsRequired", supported)
            .filter(LOOKS.asMatchPredicate().negate())
            .collect(Collectors.joining(", "));
    if (!required.isEmpty()) {
      throw new IOException("it requires glTF extensions that are not supported: " + required);
    }
    String ignored =
        unsupported(gltf, "extensionsUsed", supported).collect(Collectors.joining(", "));
    if (!ignored.isEmpty()) {
      notes.add(
          Note.warning(gltf.file + ": ignored glTF extensions that are not supported: " + ignored));
    }
    if (!gltf.root.path("animations").isEmpty() || !gltf.root.path("skins").isEmpty()) {
      notes.add(Note.info(gltf.file + ": read in its base pose, without animations and skins"));
    }
  }

  /**
   * A mesh of the triangles among some placements and a cloud of the points, where there are any.
   */
  public static List<Item> items(
      Gltf gltf, List<Placements.Placement> placements, List<Note> notes, Progress progress)
      throws IOException {
    Map<Kind, Batch> batches = batches(gltf, placements, notes, progress.part(0, 0.8));
    List<MeshPart> parts = new ArrayList<>();
    List<PointCloud> clouds = new ArrayList<>();
    for (Map.Entry<Kind, Batch> batch : batches.entrySet()) {
      progress.advance("Reading", 0.8 + 0.2 * (parts.size() + clouds.size()) / batches.size());
      PointCloud vertices = batch.getValue().drain();
      if (batch.getKey().points()) {
        clouds.add(vertices);
        continue;
      }
      Polygons polygons = Polygons.triangles(batch.getValue().corners);
      Surface surface = new Surface(vertices, vertices.count(), polygons, gltf.file, notes);
      Column triangles = surface.triangles(progress.silent());
      Finish finish = batch.getKey().material().finish();
      parts.add(
          finish == null
              ? Parts.bare(surface.vertices(), triangles)
              : Parts.of(surface.vertices(), triangles, finish));
    }
    String name = Formats.nameOf(gltf.file);
    List<Item> items = new ArrayList<>();
    if (!parts.isEmpty()) {
      items.add(Item.of(name, Parts.layer(parts, Parts.Y_UP)));
    }
    clouds.stream()
        .filter(cloud -> cloud.count() > 0)
        .reduce((all, more) -> all.joined(more.mapped(Similarity.IDENTITY, all.origin())))
        .map(
            cloud ->
                cloud.withTable(
                    Clouds.dropUnless(
                        cloud.table(), cloud.finiteIn(PointLayer.XYZ), gltf.file, notes)))
        .map(VertexNormals::mended)
        .ifPresent(cloud -> items.add(Item.of(parts.isEmpty() ? name : name + " points", cloud)));
    return items;
  }

  private static Stream<String> unsupported(Gltf gltf, String list, List<String> supported) {
    return gltf.root
        .path(list)
        .valueStream()
        .map(name -> name.asString(""))
        .filter(name -> !supported.contains(name));
  }

  /** All instances of a primitive are added together, so that only one is decoded at a time. */
  private static Map<Kind, Batch> batches(
      Gltf gltf, List<Placements.Placement> placements, List<Note> notes, Progress progress)
      throws IOException {
    Materials materials = new Materials(gltf, notes);
    Map<Kind, Batch> batches = new LinkedHashMap<>();
    double share = 1.0 / placements.size();
    int done = 0;
    int lines = 0;
    for (List<Placements.Placement> instances : Placements.byPrimitive(placements)) {
      JsonNode json = instances.getFirst().primitive();
      int mode = Primitive.mode(json);
      if (mode < Primitive.POINTS || mode > Primitive.FAN) {
        throw Gltf.damaged("a primitive has the mode " + mode);
      } else if (mode != Primitive.POINTS && mode < Primitive.TRIANGLES) {
        lines += instances.size();
        continue;
      }
      Materials.Material material = materials.of(json);
      Primitive primitive = new Primitive(gltf, json);
      Accessor colours = primitive.attribute("COLOR_0", 3);
      Kind kind =
          new Kind(
              mode == Primitive.POINTS,
              material,
              json.path("attributes").has("NORMAL"),
              colours == null ? 0 : colours.width(),
              json.path("attributes").has("TEXCOORD_" + material.mapping().set()));
      Batch batch = batches.computeIfAbsent(kind, _ -> new Batch(gltf, material.mapping()));
      for (Placements.Placement instance : instances) {
        batch.add(primitive, instance.matrix(), progress.part(done * share, (done + 1) * share));
        done++;
      }
    }
    if (lines > 0) {
      notes.add(Note.warning(gltf.file + ": primitives of lines left out: " + lines));
    }
    return batches;
  }
}
