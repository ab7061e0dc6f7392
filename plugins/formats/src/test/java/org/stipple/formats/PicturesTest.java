package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;

class PicturesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"cut.png", "cut.jpg"})
  void aCutOffPictureIsRefused(String name) throws IOException {
    Path file = folder.resolve(name);
    Pictures.write(new Picture(64, 48, new Random(1).ints(64 * 48).toArray()), file);
    assertThat(Pictures.read(file).width()).isEqualTo(64);
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length * 2 / 3));

    assertThatThrownBy(() -> Pictures.read(file))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(name, "cut off");
  }

  @ParameterizedTest
  @ValueSource(ints = {BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_USHORT_GRAY})
  void greyKeepsItsValues(int type) throws IOException {
    BufferedImage grey = new BufferedImage(1, 1, type);
    grey.getRaster().setSample(0, 0, 0, type == BufferedImage.TYPE_BYTE_GRAY ? 100 : 25_700);
    ImageIO.write(grey, "png", folder.resolve("grey.png").toFile());

    assertThat(Pictures.read(folder.resolve("grey.png")).channel(0, 0, 1)).isEqualTo(100);
  }
}
