package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/** The right answers for the real files beside the checkout. */
public final class Manifest {
  private Manifest() {}

  /** Checks a file's layer against its line: the count, the box, and the mean colour. */
  public static void check(String file, Layer layer) throws IOException {
    String[] row =
        Files.readAllLines(TestNeeds.shared("files/manifest.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(cells -> cells[0].equals(file))
            .findFirst()
            .orElseThrow();
    Bounds bounds = layer.bounds().orElseThrow();
    assertThat(layer.count()).isEqualTo(Integer.parseInt(row[1]));
    assertThat(bounds.min().distance(vector(row[2])) + bounds.max().distance(vector(row[3])))
        .isLessThan(1e-6 * (1 + bounds.diagonal()));
    if (row[4].isEmpty()) {
      assertThat(layer.details()).doesNotContainKey("meanRgb");
    } else {
      List<?> mean = (List<?>) layer.details().get("meanRgb");
      assertThat(
              vector(row[4])
                  .distance(new Vector3d(mean.stream().mapToDouble(Double.class::cast).toArray())))
          .isLessThan(0.02);
    }
  }

  private static Vector3d vector(String text) {
    return new Vector3d(Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray());
  }
}
