package org.stipple.formats.gltf;

import static org.stipple.formats.gltf.Glb.object;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.stipple.scene.Picture;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.Skin;

/** Writes finishes as a GLB's materials. Each material, texture and picture goes in once. */
final class GlbMaterials {
  private static final int GL_LINEAR = 9729;
  private static final int GL_LINEAR_MIPMAP_LINEAR = 9987;
  private static final int GL_REPEAT = 10497;

  private final Glb glb;
  private final Map<Picture, Integer> images = new HashMap<>();
  private final Map<Skin, Integer> textures = new HashMap<>();
  private final Map<Finish, Integer> materials = new HashMap<>();

  GlbMaterials(Glb glb, Map<Picture, byte[]> pngs) {
    this.glb = glb;
    pngs.forEach((picture, png) -> images.put(picture, glb.image(png)));
  }

  int of(Finish finish) {
    return materials.computeIfAbsent(finish, _ -> glb.add("materials", material(finish)));
  }

  /** Matt and seen from both sides, as Stipple draws it. The format's default is a metal. */
  private Map<String, Object> material(Finish finish) {
    double[] colour =
        IntStream.range(0, 4).mapToDouble(k -> Math.clamp(finish.colour().get(k), 0, 1)).toArray();
    Map<String, Object> base = object("baseColorFactor", colour, "metallicFactor", 0);
    Map<String, Object> json = object("pbrMetallicRoughness", base, "doubleSided", true);
    Map<String, Object> extensions = object();
    if (finish.texture() != null) {
      base.put("baseColorTexture", use(finish.texture()));
    }
    if (finish.glowTexture() != null) {
      json.put("emissiveTexture", use(finish.glowTexture()));
    }
    double strength = Math.max(1, finish.glow().get(finish.glow().maxComponent()));
    if (finish.glow().length() > 0) {
      json.put(
          "emissiveFactor",
          IntStream.range(0, 3)
              .mapToDouble(k -> Math.clamp(finish.glow().get(k) / strength, 0, 1))
              .toArray());
    }
    if (strength > 1) {
      extensions.put(Materials.STRENGTH, object("emissiveStrength", strength));
    }
    if (finish.cover() == Finish.Cover.CUT) {
      json.putAll(object("alphaMode", "MASK", "alphaCutoff", Math.max(0, finish.cutoff())));
    } else if (finish.cover() == Finish.Cover.GLASS) {
      json.put("alphaMode", "BLEND");
    }
    if (!finish.lit()) {
      extensions.put(Materials.UNLIT, object());
    }
    if (!extensions.isEmpty()) {
      extensions.keySet().forEach(glb::uses);
      json.put("extensions", extensions);
    }
    return json;
  }

  private Map<String, Object> use(Skin skin) {
    return object("index", textures.computeIfAbsent(skin, this::texture));
  }

  private int texture(Skin skin) {
    Map<String, Object> sampler = object("wrapS", wrap(skin.across()), "wrapT", wrap(skin.down()));
    sampler.put("magFilter", skin.smooth() ? GL_LINEAR : Materials.GL_NEAREST);
    sampler.put("minFilter", GL_LINEAR_MIPMAP_LINEAR);
    int image = Objects.requireNonNull(images.get(skin.picture()));
    return glb.add("textures", object("source", image, "sampler", glb.add("samplers", sampler)));
  }

  private static int wrap(Skin.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> GL_REPEAT;
      case MIRROR -> Materials.GL_MIRRORED_REPEAT;
      case CLAMP -> Materials.GL_CLAMP_TO_EDGE;
    };
  }
}
