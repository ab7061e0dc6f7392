package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.TextInput;

/** One material, as its library states it. */
final class Mtl {
  /** A picture, and the scale and the offset of its coordinates. */
  record TextureMap(String name, Vector3d scale, Vector3d offset, boolean clamp) {}

  private static final String NUMBER = "[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?";

  /** All that follows the options is the name, which may have spaces. */
  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)-(?:(blendu|blendv|cc|clamp|imfchan|type|colorspace)\\s+(\\S+)"
              + "|(o|s|t|mm|bm|boost|texres)((?:\\s+"
              + NUMBER
              + "(?=\\s)){1,3}))\\s+");

  final Path library;
  @Nullable Vector3d diffuse;
  @Nullable Vector3d emission;
  @Nullable TextureMap diffuseMap;
  @Nullable TextureMap emissionMap;
  boolean hasOpacityMap;
  boolean lit = true;
  private double dissolve = Double.NaN;
  private double transparency;

  private Mtl(Path library) {
    this.library = library;
  }

  /** A library's materials by name. */
  static Map<String, Mtl> read(Path library) throws IOException {
    Map<String, Mtl> materials = new HashMap<>();
    try (TextInput in = new TextInput(library)) {
      Mtl current = new Mtl(library);
      while (in.nextLine()) {
        in.joinContinued();
        String keyword = in.word().toLowerCase(Locale.ROOT);
        if (keyword.equals("newmtl")) {
          current = new Mtl(library);
          materials.put(in.hasWord() ? in.rest() : "", current);
        } else if (in.hasWord()) {
          current.statement(keyword, in);
        }
      }
    }
    return materials;
  }

  /** Tr is 1 minus d, but MeshLab writes "Tr 1" for what is solid. */
  double opacity() {
    double stated = Double.isNaN(dissolve) && transparency < 1 ? 1 - transparency : dissolve;
    return stated < 1 ? Math.max(0, stated) : 1;
  }

  private void statement(String keyword, TextInput in) throws IOException {
    switch (keyword) {
      case "kd" -> diffuse = colour(in);
      case "ke" -> emission = colour(in);
      case "d" -> {
        if (in.text().contains("-halo")) {
          in.word();
        }
        dissolve = in.number();
      }
      case "tr" -> transparency = in.number();
      case "illum" -> lit = in.number() != 0;
      case "map_kd" -> diffuseMap = map(in.rest());
      case "map_ke" -> emissionMap = map(in.rest());
      case "map_d" -> hasOpacityMap = true;
      default -> {}
    }
  }

  /** One number is a grey. */
  private static Vector3d colour(TextInput in) throws IOException {
    double red = in.number();
    Vector3d colour =
        in.hasWord() ? new Vector3d(red, in.number(), in.number()) : new Vector3d(red);
    if (!colour.isFinite()) {
      throw in.error("the colour is not finite");
    }
    return colour.max(new Vector3d());
  }

  private static TextureMap map(String text) {
    Vector3d scale = new Vector3d(1);
    Vector3d offset = new Vector3d();
    boolean clamp = false;
    Matcher option = OPTION.matcher(text);
    while (option.lookingAt()) {
      if ("clamp".equalsIgnoreCase(option.group(1))) {
        clamp = option.group(2).equalsIgnoreCase("on");
      } else if ("s".equalsIgnoreCase(option.group(3))) {
        fill(scale, option.group(4));
      } else if ("o".equalsIgnoreCase(option.group(3))) {
        fill(offset, option.group(4));
      }
      option.region(option.end(), text.length());
    }
    return new TextureMap(text.substring(option.regionStart()), scale, offset, clamp);
  }

  private static void fill(Vector3d target, String numbers) {
    String[] words = numbers.strip().split("\\s+", -1);
    for (int axis = 0; axis < words.length; axis++) {
      target.setComponent(axis, Double.parseDouble(words[axis]));
    }
  }
}
