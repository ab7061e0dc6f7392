package org.stipple.formats.mesh;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;
import org.stipple.scene.mesh.Srgb;

/** What the writers of meshes share. */
public final class Exports {
  private Exports() {}

  /** The parts that have triangles, ready to be written. */
  public static List<MeshPart> parts(MeshLayer mesh) {
    return mesh.parts().stream().filter(part -> part.triangles() > 0).map(Exports::plain).toList();
  }

  /**
   * Files hold no factor above 1, such as the one with which {@link Parts#painted} undoes a
   * placeholder grey, so that grey goes into the factor.
   */
  private static MeshPart plain(MeshPart part) {
    PointCloud vertices = part.vertices().withTable(part.vertices().table().withoutWorking());
    int grey = part.finish().texture() == null ? 0 : Parts.placeholder(vertices).orElse(0);
    return grey == 0
        ? new MeshPart(vertices, part.corners(), part.finish())
        : new MeshPart(
            Parts.uncoloured(vertices),
            part.corners(),
            Parts.scaled(part.finish(), Srgb.toLinear(grey / 255.0)));
  }

  /** A finish's texture and its glow's, where it has them. */
  public static Stream<Skin> skins(Finish finish) {
    return Stream.of(finish.texture(), finish.glowTexture()).filter(Objects::nonNull);
  }

  /** Each picture of some parts' textures as a PNG, in the order of their first use. */
  public static Map<Picture, byte[]> pngs(List<MeshPart> parts, Progress progress) {
    return encoded(parts, picture -> png(picture, progress));
  }

  /** The same in any encoding. */
  public static Map<Picture, byte[]> encoded(
      List<MeshPart> parts, Function<Picture, byte[]> encoder) {
    return parts.stream()
        .flatMap(part -> skins(part.finish()))
        .map(Skin::picture)
        .distinct()
        .toList()
        .parallelStream()
        .collect(
            Collectors.toMap(picture -> picture, encoder, (first, _) -> first, LinkedHashMap::new));
  }

  /** It has an alpha channel only where a pixel needs one. */
  public static byte[] png(Picture texture, Progress progress) {
    progress.advance("Writing textures", 0);
    int[] pixels = texture.rgb();
    BufferedImage image =
        new BufferedImage(
            texture.width(),
            texture.height(),
            isOpaque(texture) ? BufferedImage.TYPE_INT_RGB : BufferedImage.TYPE_INT_ARGB);
    int[] target = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    System.arraycopy(pixels, 0, target, 0, pixels.length);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Pictures.encode(image, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static boolean isOpaque(Picture texture) {
    return Arrays.stream(texture.rgb()).allMatch(pixel -> pixel >>> 24 == 0xff);
  }

  /** For a place in a texture, where a reader would refuse anything else. */
  public static double finite(double value) {
    return Double.isFinite(value) ? value : 0;
  }

  /** Names the columns besides positions, normals, colours, places in a texture and these. */
  public static List<String> otherColumns(List<MeshPart> parts, String... held) {
    Set<String> usual =
        Stream.of(PointLayer.XYZ, PointLayer.NORMAL, PointCloud.RGB, MeshPart.UV, List.of(held))
            .flatMap(List::stream)
            .collect(Collectors.toSet());
    return parts.stream()
        .flatMap(part -> part.vertices().table().withoutWorking().columns().keySet().stream())
        .filter(name -> !usual.contains(name))
        .distinct()
        .map(name -> "the column " + name)
        .toList();
  }

  /** The warning of what a format cannot hold, if there is any such thing. */
  public static List<Note> leftOut(String format, List<String> things) {
    return things.isEmpty()
        ? List.of()
        : List.of(
            Note.warning(format + " cannot hold, and so lacks, " + String.join(", ", things)));
  }
}
