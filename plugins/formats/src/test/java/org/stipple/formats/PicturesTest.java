package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  @CsvSource({"8, false", "16, false", "8, true", "16, true"})
  void greyKeepsItsValues(int bits, boolean alpha) throws IOException {
    int type = bits == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT;
    BufferedImage grey =
        (alpha
                ? ImageTypeSpecifier.createGrayscale(bits, type, false, false)
                : ImageTypeSpecifier.createGrayscale(bits, type, false))
            .createBufferedImage(1, 1);
    grey.getRaster().setPixel(0, 0, bits == 8 ? new int[] {100, 255} : new int[] {25_700, 65_535});
    ImageIO.write(grey, "png", folder.resolve("grey.png").toFile());

    assertThat(Pictures.read(folder.resolve("grey.png")).channel(0, 0, 1)).isEqualTo(100);
  }
}
