package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stipple.formats.CloudTesting.numbers;
import static org.stipple.formats.CloudTesting.positions;
import static org.stipple.formats.CloudTesting.read;
import static org.stipple.formats.CloudTesting.refused;
import static org.stipple.formats.CloudTesting.through;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.PointCloud;

@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
class PcdTest {
  private static final String HEADER =
      """
      FIELDS x y z _ rgb shape
      SIZE 4 4 4 1 4 2
      TYPE F F F U U I
      COUNT 1 1 1 2 1 2
      POINTS 2
      """;

  @TempDir Path folder;

  private Path file(String header, ByteBuffer body) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(header.getBytes(StandardCharsets.US_ASCII));
    out.write(body.array(), 0, body.position());
    return Files.write(folder.resolve("cloud.pcd"), out.toByteArray());
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ascii", "binary", "binary_compressed"})
  void eachEncodingHasTheSamePoints(String data) throws IOException {
    ByteBuffer body = buffer(100);
    switch (data) {
      case "ascii" ->
          body.put(
              "1 2 3 0 0 66051 -4 5\n1 2 6 0 0 66051 -4 5\n".getBytes(StandardCharsets.US_ASCII));
      case "binary" -> {
        for (float z : new float[] {3, 6}) {
          body.putFloat(1)
              .putFloat(2)
              .putFloat(z)
              .putShort((short) 0)
              .putInt(0x010203)
              .putInt(0x5fffc);
        }
      }
      default -> {
        // Runs of plain bytes, and twice a copy of the four before; the padding is left out.
        body.putInt(39).putInt(40).put((byte) 3).putFloat(1).putShort((short) 0x0340);
        body.put((byte) 27)
            .putFloat(2)
            .putFloat(2)
            .putFloat(3)
            .putFloat(6)
            .putInt(0x010203)
            .putInt(0x010203);
        body.putInt(0x5fffc).putShort((short) 0x0340).put((byte) 0);
      }
    }
    PointCloud cloud = read(file(HEADER + "DATA " + data + "\n", body));
    for (PointCloud each : List.of(cloud, through(cloud, folder.resolve("copy.pcd")))) {
      assertThat(positions(each)).containsExactly(1, 2, 3, 1, 2, 6);
      assertThat(each.colours().applyAsInt(1)).isEqualTo(0x010203);
      assertThat(numbers(each, "shape_0")).containsExactly(-4, -4);
      assertThat(numbers(each, "shape_1")).containsExactly(5, 5);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POINTS 2,POINTS 2000000000,announces 2000000000",
    "POINTS 2,POINTS -2,POINTS is no count",
    "1 2 1 2,1 2 1 2000000000,the limit is 2048",
    "F F F U U I,F F F,3 values of TYPE",
    "4 4 4 1,4 4 3 1,unknown type",
    "x y z,x y w,no x"
  })
  void aDamagedHeaderNamesItsCause(String good, String bad, String cause) throws IOException {
    refused(file(HEADER.replace(good, bad) + "DATA binary\n", buffer(44).position(44)), cause);
  }

  @Test
  void aBombIsRefused() throws IOException {
    String header = HEADER.replace("POINTS 2", "POINTS 100000000") + "DATA binary_compressed\n";
    refused(file(header, buffer(1008).putInt(1000).putInt(2_000_000_000).position(1008)), "bomb");
  }

  @Test
  void aReferenceBeforeTheStartIsRefused() throws IOException {
    refused(
        file(
            HEADER + "DATA binary_compressed\n",
            buffer(10).putInt(2).putInt(40).putShort((short) 0x0340)),
        "damaged");
  }
}
