package org.stipple.gs.splats.gltf;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.gltf.Gltf;
import org.stipple.formats.gltf.GltfReader;
import org.stipple.formats.gltf.Placements;
import org.stipple.formats.gltf.Placements.Placement;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.Axes;
import org.stipple.gs.splats.formats.SplatBuilder;
import org.stipple.gs.splats.formats.SpzReader;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Similarity;
import tools.jackson.databind.JsonNode;

/** Reads a glTF's splats as one layer, in a group with whatever meshes and points it has. */
public final class SplatGltfReader implements LayerReader {
  static final String SRGB = "srgb_rec709_display";
  private static final String LINEAR = "lin_rec709_display";
  private static final List<String> EXTENSIONS =
      Stream.concat(Stream.of(SplatPrimitive.EXTENSION), SplatPrimitive.SPZ.stream()).toList();

  @Override
  public String description() {
    return "glTF and GLB splats";
  }

  @Override
  public Match match(Path source, String head) throws IOException {
    return GltfReader.starts(source, head) && Gltf.mentions(source, EXTENSIONS)
        ? Match.SPECIFIC
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    try (Arena arena = Arena.ofShared()) {
      Gltf gltf = new Gltf(source, arena);
      GltfReader.checkExtensions(gltf, EXTENSIONS, notes);
      List<Placement> all = Placements.of(gltf);
      List<Placement> own = all.stream().filter(p -> SplatPrimitive.isIn(p.primitive())).toList();
      List<Placement> rest = all.stream().filter(p -> !SplatPrimitive.isIn(p.primitive())).toList();
      if (own.isEmpty()) {
        return new GltfReader().read(source, progress);
      }
      // A node that only swaps the axes, as 3D Tiles have, stands the file up like the half turn.
      Matrix4dc first = own.getFirst().matrix();
      boolean swaps =
          rest.isEmpty()
              && swapsAxes(first)
              && own.stream().allMatch(p -> p.matrix().equals(first, 0));
      Matrix4d swap = swaps ? new Matrix4d(first) : new Matrix4d();
      double share = rest.isEmpty() ? 1 : 0.7;
      SplatLayer splats =
          splats(gltf, own, swap.invert(new Matrix4d()), notes, progress.part(0, share));
      String name = Formats.nameOf(source);
      List<Item> items = new ArrayList<>(List.of(Item.of(name, splats)));
      for (Item item : GltfReader.items(gltf, rest, notes, progress.part(share, 1))) {
        items.add(Item.of(name + " " + item.layer().kind(), item.layer()));
      }
      Similarity upright =
          new Similarity(1, new Quaterniond().setFromNormalized(swap), new Vector3d())
              .then(Axes.LUF.toPly());
      return new Imported(
          Group.of(name, items).withTransform(upright), notes.stream().distinct().toList());
    }
  }

  private static boolean swapsAxes(Matrix4dc matrix) {
    double[] entries = matrix.get(new double[16]);
    return matrix.determinant() == 1
        && Arrays.stream(entries).filter(entry -> entry != 0).count() == 4
        && Arrays.stream(entries).allMatch(entry -> entry == Math.rint(entry));
  }

  /** {@code undo} is applied after each placement's own matrix. */
  private static SplatLayer splats(
      Gltf gltf, List<Placement> placements, Matrix4dc undo, List<Note> notes, Progress progress)
      throws IOException {
    List<List<Placement>> groups = Placements.byPrimitive(placements);
    List<SplatPrimitive> primitives = new ArrayList<>();
    SplatBuilder builder = new SplatBuilder(0, 0);
    int degree = 0;
    for (List<Placement> instances : groups) {
      JsonNode json = instances.getFirst().primitive();
      Optional<JsonNode> spz = SplatPrimitive.spz(json);
      SplatPrimitive primitive;
      if (spz.isPresent()) {
        byte[] payload = Gltf.bytes(gltf.view(spz.get()));
        SplatLayer layer = SpzReader.decode(payload, gltf.file, notes, progress.silent());
        if (placements.size() == 1
            && undo.mul(instances.getFirst().matrix(), new Matrix4d()).equals(new Matrix4d(), 0)
            && !isLinear(gltf, json, notes)) {
          return layer;
        }
        primitive = SplatPrimitive.of(layer);
      } else {
        primitive = SplatPrimitive.of(gltf, json);
        if (primitive.logScales()) {
          notes.add(
              Note.info(gltf.file + ": its scales are negative, so they are read as logarithms"));
        }
      }
      primitives.add(primitive);
      degree = Math.max(degree, primitive.degree());
      long count = builder.count() + (long) primitive.count() * instances.size();
      builder = SplatBuilder.ofCompressed(count, degree, gltf.storedBytes());
    }
    Vector3d shift = placements.getFirst().matrix().getTranslation(new Vector3d());
    Vector3d origin = shift.length() > PointLayer.FAR ? shift : new Vector3d();
    Matrix4d toLayer = new Matrix4d().translation(origin.negate(new Vector3d())).mul(undo);
    PlacedSplats placed = new PlacedSplats(builder);
    double total = Math.max(1, builder.count());
    for (int k = 0; k < groups.size(); k++) {
      SplatPrimitive primitive = primitives.get(k);
      boolean linear = isLinear(gltf, groups.get(k).getFirst().primitive(), notes);
      for (Placement instance : groups.get(k)) {
        Progress share =
            progress.part(placed.filled() / total, (placed.filled() + primitive.count()) / total);
        placed.add(primitive, toLayer.mul(instance.matrix(), new Matrix4d()), linear, share);
      }
    }
    return builder.build(gltf.file, notes).withOrigin(origin);
  }

  /** Also warns of a kernel or a colour space that Stipple does not know. */
  private static boolean isLinear(Gltf gltf, JsonNode primitive, List<Note> notes) {
    JsonNode extension = primitive.path("extensions").path(SplatPrimitive.EXTENSION);
    String kernel = extension.path("kernel").asString("ellipse");
    String space = extension.path("colorSpace").asString(SRGB);
    if (!kernel.equals("ellipse")) {
      notes.add(Note.warning(gltf.file + ": its kernel \"" + kernel + "\" is drawn as an ellipse"));
    }
    if (space.equals(LINEAR)) {
      notes.add(Note.info(gltf.file + ": its linear colours are converted to sRGB"));
    } else if (!space.equals(SRGB)) {
      notes.add(Note.warning(gltf.file + ": its colour space \"" + space + "\" is read as sRGB"));
    }
    return space.equals(LINEAR);
  }
}
