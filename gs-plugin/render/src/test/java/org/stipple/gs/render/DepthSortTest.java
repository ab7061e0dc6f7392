package org.stipple.gs.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;

class DepthSortTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "5000, 0", "70000, 1e-5", "70000, 1e6"})
  void theOrderIsExactAndEarlierRowsWinTies(int count, double spread) {
    Random random = new Random(count);
    SplatLayer splats =
        Samples.of(count, 0, name -> name.equals("z") ? 1 + spread * random.nextGaussian() : 0);
    Column z = splats.table().column("z");
    Shown node = new Shown(Packed.of(splats, null).pack, null, new org.joml.Matrix4f(), false);

    IntBuffer order =
        new DepthSort()
            .sort(List.of(node), Optics.of(new com.jme3.renderer.Camera(9, 9), 9, 9, 1, 1), false);

    assertThat(IntStream.range(0, count).map(order::get).toArray())
        .isEqualTo(
            IntStream.range(0, count)
                .boxed()
                .sorted(
                    Comparator.<Integer>comparingDouble(z::get)
                        .thenComparing(Comparator.reverseOrder()))
                .mapToInt(row -> row)
                .toArray());
    assertThat(IntStream.range(count, order.limit()).map(order::get)).containsOnly(DepthSort.NONE);
  }
}
