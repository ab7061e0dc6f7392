package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.stipple.formats.mesh.Exports;
import org.stipple.formats.mesh.Parts;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;
import org.stipple.scene.mesh.Srgb;

/** Makes the material library of some parts, and its pictures. */
final class MtlWriter {
  private final SideFiles files;
  private final Progress progress;
  private final Map<Picture, String> pictures = new HashMap<>();
  private final Map<Picture, String> opacities = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  private MtlWriter(SideFiles files, Progress progress) {
    this.files = files;
    this.progress = progress;
  }

  /** The name of each finish's material. */
  static Map<Finish, String> names(List<MeshPart> parts) {
    Map<Finish, String> names = new LinkedHashMap<>();
    parts.forEach(part -> names.putIfAbsent(part.finish(), "material_" + (names.size() + 1)));
    return names;
  }

  /** Whether the parts would look different without a library. */
  static boolean isNeeded(List<MeshPart> parts) {
    return parts.size() > 1
        || parts.stream().anyMatch(part -> !part.finish().equals(Parts.usual(part.vertices())));
  }

  /** Gives the library's name. */
  static String add(List<MeshPart> parts, SideFiles files, Progress progress) throws IOException {
    MtlWriter writer = new MtlWriter(files, progress);
    for (Map.Entry<Picture, byte[]> png : Exports.pngs(parts, progress).entrySet()) {
      writer.pictures.put(png.getKey(), files.add("png", png.getValue()));
    }
    for (Map.Entry<Finish, String> material : names(parts).entrySet()) {
      writer.material(material.getValue(), material.getKey());
    }
    return files.add("mtl", writer.text.toString().getBytes(StandardCharsets.UTF_8));
  }

  /** What a library cannot say about some parts. */
  static List<String> lost(List<MeshPart> parts) {
    List<String> lost = new ArrayList<>();
    for (MeshPart part : parts) {
      Finish finish = part.finish();
      if (Exports.skins(finish)
          .anyMatch(skin -> skin.across() != skin.down() || skin.down() == Skin.Wrap.MIRROR)) {
        lost.add("textures that mirror or repeat only one way");
      }
      if (Exports.skins(finish).anyMatch(skin -> !skin.smooth())) {
        lost.add("textures' sharp pixels");
      }
      if (hasOpacityMap(finish)
          && (finish.cover() == Finish.Cover.CUT
              ? finish.cutoff() != Finish.PLAIN.cutoff()
              : finish.colour().w() >= 1)) {
        lost.add("how a texture's opacity cuts or blends");
      }
      if (finish.texture() != null && part.vertices().hasColour()) {
        lost.add("the tint that vertex colours give a texture");
      }
    }
    return lost.stream().distinct().toList();
  }

  private void material(String name, Finish finish) throws IOException {
    text.append("newmtl ").append(name).append('\n');
    colour("Kd", finish.colour().x(), finish.colour().y(), finish.colour().z());
    text.append("Ks 0 0 0\nillum ").append(finish.lit() ? 1 : 0).append('\n');
    double opacity = finish.cover() == Finish.Cover.GLASS ? finish.colour().w() : 1;
    text.append("d ").append((float) Math.clamp(opacity, 0, 1)).append('\n');
    if (finish.glow().length() > 0 || finish.glowTexture() != null) {
      colour("Ke", finish.glow().x(), finish.glow().y(), finish.glow().z());
    }
    Skin texture = finish.texture();
    if (texture != null) {
      map("map_Kd", texture, pictures);
      if (hasOpacityMap(finish)) {
        addOpacity(texture.picture());
        map("map_d", texture, opacities);
      }
    }
    if (finish.glowTexture() != null) {
      map("map_Ke", finish.glowTexture(), pictures);
    }
    text.append('\n');
  }

  private static boolean hasOpacityMap(Finish finish) {
    return finish.cover() != Finish.Cover.SOLID
        && finish.texture() != null
        && !Exports.isOpaque(finish.texture().picture());
  }

  /** Some programs read an opacity map's grey and some its alpha, so both have the opacity. */
  private void addOpacity(Picture picture) throws IOException {
    if (!opacities.containsKey(picture)) {
      int[] grey = Arrays.stream(picture.rgb()).map(pixel -> (pixel >>> 24) * 0x01010101).toArray();
      byte[] png = Exports.png(new Picture(picture.width(), picture.height(), grey), progress);
      opacities.put(picture, files.add("png", png));
    }
  }

  private void colour(String keyword, double... linear) {
    text.append(keyword);
    for (double light : linear) {
      text.append(String.format(Locale.ROOT, " %.6f", Srgb.fromLinear(Math.max(0, light))));
    }
    text.append('\n');
  }

  private void map(String keyword, Skin skin, Map<Picture, String> names) {
    boolean clamp = skin.across() == Skin.Wrap.CLAMP && skin.down() == Skin.Wrap.CLAMP;
    text.append(keyword).append(clamp ? " -clamp on " : " ");
    text.append(names.get(skin.picture())).append('\n');
  }
}
