package org.stipple.formats.gltf;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;
import org.stipple.formats.mesh.Textures;
import org.stipple.scene.Picture;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.Skin;
import tools.jackson.databind.JsonNode;

/** Turns a glTF's materials into finishes. */
final class Materials {
  /** Which of a primitive's sets of coordinates a texture uses, and their map. */
  record Mapping(int set, Matrix3x2dc map) {}

  /** It has no finish if the primitive names no material. */
  record Material(@Nullable Finish finish, Mapping mapping) {}

  static final String UNLIT = "KHR_materials_unlit";
  static final String STRENGTH = "KHR_materials_emissive_strength";
  private static final String TRANSMISSION = "KHR_materials_transmission";
  private static final String GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";
  private static final String TRANSFORM = "KHR_texture_transform";
  static final List<String> EXTENSIONS =
      List.of(UNLIT, STRENGTH, TRANSMISSION, GLOSSINESS, TRANSFORM);

  /** With no reflections drawn, clear glass needs some opacity to be seen at all. */
  private static final double CLEAR_OPACITY = 0.25;

  static final int GL_NEAREST = 9728;
  static final int GL_CLAMP_TO_EDGE = 33071;
  static final int GL_MIRRORED_REPEAT = 33648;

  private final Gltf gltf;
  private final List<Note> notes;
  private final Textures textures;
  private final Map<JsonNode, Material> known = new HashMap<>();

  Materials(Gltf gltf, List<Note> notes) {
    this.gltf = gltf;
    this.notes = notes;
    textures = new Textures(gltf.file, notes);
  }

  Material of(JsonNode primitive) throws IOException {
    JsonNode index = primitive.path("material");
    Material material = known.get(index);
    if (material == null) {
      material =
          index.isMissingNode()
              ? new Material(null, mapping(index))
              : read(gltf.entry("materials", index));
      known.put(index, material);
    }
    return material;
  }

  private Material read(JsonNode json) throws IOException {
    JsonNode extensions = json.path("extensions");
    boolean glossy = extensions.has(GLOSSINESS);
    JsonNode base = glossy ? extensions.path(GLOSSINESS) : json.path("pbrMetallicRoughness");
    String prefix = glossy ? "diffuse" : "baseColor";
    Vector4d colour = new Vector4d(Gltf.numbers(base, prefix + "Factor", 1, 1, 1, 1));
    JsonNode textureUse = base.path(prefix + "Texture");
    JsonNode glowUse = json.path("emissiveTexture");
    Skin texture = skin(textureUse);
    Skin glowTexture = skin(glowUse);
    Mapping mapping = mapping(texture == null ? glowUse : textureUse);
    if (glowTexture != null && !mapping(glowUse).equals(mapping)) {
      notes.add(
          Note.warning(
              gltf.file + ": left out an emissive texture, which has coordinates of its own"));
      glowTexture = null;
    }
    Vector3d glow =
        glowUse.isObject() && glowTexture == null
            ? new Vector3d()
            : new Vector3d(Gltf.numbers(json, "emissiveFactor", 0, 0, 0))
                .mul(extensions.path(STRENGTH).path("emissiveStrength").asDouble(1));
    Finish.Cover cover =
        switch (json.path("alphaMode").asString("")) {
          case "MASK" -> Finish.Cover.CUT;
          case "BLEND" -> Finish.Cover.GLASS;
          default -> Finish.Cover.SOLID;
        };
    colour.w = cover == Finish.Cover.SOLID ? 1 : colour.w;
    double transmission = extensions.path(TRANSMISSION).path("transmissionFactor").asDouble(0);
    if (transmission > 0) {
      cover = Finish.Cover.GLASS;
      colour.w *= 1 - Math.min(1, transmission) * (1 - CLEAR_OPACITY);
    }
    double cutoff = json.path("alphaCutoff").asDouble(0.5);
    return new Material(
        new Finish(colour, texture, glow, glowTexture, cover, cutoff, !extensions.has(UNLIT)),
        mapping);
  }

  /** The rotation is anticlockwise in a picture whose v runs down. */
  private static Mapping mapping(JsonNode use) throws IOException {
    JsonNode transform = use.path("extensions").path(TRANSFORM);
    double[] offset = Gltf.numbers(transform, "offset", 0, 0);
    double[] scale = Gltf.numbers(transform, "scale", 1, 1);
    return new Mapping(
        transform.path("texCoord").asInt(use.path("texCoord").asInt(0)),
        new Matrix3x2d()
            .translate(offset[0], offset[1])
            .rotate(-transform.path("rotation").asDouble(0))
            .scale(scale[0], scale[1]));
  }

  /** A texture with no source has its picture in an extension, of which there is a warning. */
  private @Nullable Skin skin(JsonNode use) throws IOException {
    JsonNode texture = use.isObject() ? gltf.entry("textures", use.path("index")) : use;
    if (!texture.has("source")) {
      return null;
    }
    JsonNode sampler = gltf.root.path("samplers").path(texture.path("sampler").asInt(-1));
    return picture(texture.path("source"))
        .map(
            picture ->
                new Skin(
                    picture,
                    wrap(sampler.path("wrapS")),
                    wrap(sampler.path("wrapT")),
                    sampler.path("magFilter").asInt(0) != GL_NEAREST))
        .orElse(null);
  }

  private Optional<Picture> picture(JsonNode index) throws IOException {
    JsonNode image = gltf.entry("images", index);
    String uri = image.path("uri").asString("");
    if (!uri.isEmpty() && !Gltf.isData(uri)) {
      String name = Gltf.unescaped(uri);
      return textures.picture(gltf.file, name, () -> Textures.bytes(gltf.file, name));
    }
    return textures.picture(
        gltf.file,
        ("image " + index + " " + image.path("name").asString("")).strip(),
        () -> uri.isEmpty() ? Gltf.bytes(gltf.view(image.path("bufferView"))) : Gltf.data(uri));
  }

  private static Skin.Wrap wrap(JsonNode mode) {
    return switch (mode.asInt(0)) {
      case GL_CLAMP_TO_EDGE -> Skin.Wrap.CLAMP;
      case GL_MIRRORED_REPEAT -> Skin.Wrap.MIRROR;
      default -> Skin.Wrap.REPEAT;
    };
  }
}
