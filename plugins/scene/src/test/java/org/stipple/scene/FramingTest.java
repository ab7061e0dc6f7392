package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

class FramingTest {
  private final Random random = new Random(1);

  @Test
  void aFarBackdropIsNotFramed() {
    List<Vector3d> subject = sphere(800, 1);
    List<Vector3d> all = Stream.concat(subject.stream(), sphere(200, 50).stream()).toList();

    assertThat(Framing.withoutBackdrop(all)).isEqualTo(subject);
    assertThat(Framing.around(Orbit.START, all).distance())
        .isCloseTo(Framing.around(Orbit.START, subject).distance(), withinPercentage(10));
  }

  private List<Vector3d> sphere(int count, double radius) {
    return Stream.generate(
            () ->
                new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                    .normalize(radius))
        .limit(count)
        .toList();
  }
}
