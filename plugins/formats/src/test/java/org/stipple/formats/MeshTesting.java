package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/** What the tests of the mesh formats share. */
abstract class MeshTesting {
  /** Nearly transparent, so that multiplying by the opacity would spoil the colour. */
  static final int PIXEL = 0x03c86432;

  @TempDir Path folder;

  Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  Path picture(String name) throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, PIXEL);
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    ImageIO.write(image, "png", file.toFile());
    return file;
  }

  static Imported read(Path file) {
    return Formats.read(file, Progress.NONE);
  }

  static MeshLayer mesh(Path file) {
    return (MeshLayer) read(file).group().items().getFirst().layer();
  }

  static MeshPart part(Path file) {
    List<MeshPart> parts = mesh(file).parts();
    assertThat(parts).hasSize(1);
    return parts.getFirst();
  }

  /** A column's value at each corner. */
  static float[] atCorners(MeshPart part, String column) {
    float[] values = new float[part.corners().size()];
    for (int k = 0; k < values.length; k++) {
      values[k] = part.vertices().table().column(column).getFloat(part.corners().getInt(k));
    }
    return values;
  }

  /** Along a triangle's normal by its winding, and as long as its area. */
  static Vector3d area(MeshPart part, int triangle) {
    Vector3d a = part.vertices().position(part.corners().getInt(3 * triangle));
    Vector3d b = part.vertices().position(part.corners().getInt(3 * triangle + 1));
    Vector3d c = part.vertices().position(part.corners().getInt(3 * triangle + 2));
    return b.sub(a).cross(c.sub(a)).mul(0.5);
  }

  static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(Formats.nameOf(file), cause);
  }
}
