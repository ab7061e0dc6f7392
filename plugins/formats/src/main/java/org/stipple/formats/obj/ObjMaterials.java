package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.LocalFiles;
import org.stipple.formats.mesh.Textures;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.Skin;
import org.stipple.scene.mesh.Srgb;

/** The materials in an OBJ's libraries. What is missing or damaged is a warning. */
final class ObjMaterials {
  /** A finish, and the scale and the offset of its texture's coordinates. */
  record Material(Finish finish, Vector3d scale, Vector3d offset) {}

  private final Path model;
  private final List<Note> notes;
  private final Textures textures;
  private final Map<String, Mtl> entries = new HashMap<>();
  private boolean allRead = true;

  ObjMaterials(Path model, Collection<String> libraries, List<Note> notes) {
    this.model = model;
    this.notes = notes;
    textures = new Textures(model, notes);
    libraries.forEach(this::load);
  }

  Optional<Material> named(String name) {
    Mtl entry = entries.get(name);
    // Blender and 3ds Max write these where there is no material.
    if (entry == null && allRead && !List.of("", "None", "(null)", "default").contains(name)) {
      notes.add(Note.warning(model + ": no library has the material \"" + name + "\""));
    }
    return Optional.ofNullable(entry).map(this::material);
  }

  /** One statement may name several libraries, or one with spaces in its name. */
  private void load(String names) {
    try {
      Mtl.read(LocalFiles.find(model, names)).forEach(entries::putIfAbsent);
    } catch (IOException e) {
      String[] several = names.split("(?i)(?<=\\.mtl)\\s+", -1);
      if (e instanceof NoSuchFileException && several.length > 1) {
        List.of(several).forEach(this::load);
        return;
      }
      allRead = false;
      notes.add(
          Note.warning(
              model + ": left out the materials of \"" + names + "\": " + FileErrors.cause(e)));
    }
  }

  private Material material(Mtl mtl) {
    Mtl.TextureMap map = mtl.diffuseMap;
    Skin texture = skin(mtl, map);
    Skin glowTexture = skin(mtl, mtl.emissionMap);
    // Many programs leave Kd out, or black, where a texture stands for it.
    Vector3d colour =
        mtl.diffuse == null || (map != null && mtl.diffuse.length() == 0)
            ? new Vector3d(texture == null ? Finish.PLAIN.colour().x() : 1)
            : linear(mtl.diffuse);
    Vector3d glow =
        mtl.emission == null || (mtl.emissionMap != null && glowTexture == null)
            ? new Vector3d(glowTexture == null ? 0 : 1)
            : linear(mtl.emission);
    Finish.Cover cover =
        mtl.opacity() < 1
            ? Finish.Cover.GLASS
            : mtl.hasOpacityMap ? Finish.Cover.CUT : Finish.Cover.SOLID;
    return new Material(
        new Finish(
            new Vector4d(colour, mtl.opacity()),
            texture,
            glow,
            glowTexture,
            cover,
            Finish.PLAIN.cutoff(),
            mtl.lit),
        map == null ? new Vector3d(1) : map.scale(),
        map == null ? new Vector3d() : map.offset());
  }

  private @Nullable Skin skin(Mtl mtl, Mtl.@Nullable TextureMap map) {
    return map == null
        ? null
        : textures
            .skin(mtl.library, map.name(), map.clamp() ? Skin.Wrap.CLAMP : Skin.Wrap.REPEAT)
            .orElse(null);
  }

  private static Vector3d linear(Vector3d srgb) {
    return new Vector3d(Srgb.toLinear(srgb.x), Srgb.toLinear(srgb.y), Srgb.toLinear(srgb.z));
  }
}
