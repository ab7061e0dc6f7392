package org.stipple.gs.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MixtureTest {
  private static List<double[]> stored(String kind) throws IOException {
    try (InputStream in = MixtureTest.class.getResourceAsStream("mixture.txt")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> line.startsWith(kind))
          .map(
              line ->
                  Arrays.stream(line.split(" ")).skip(1).mapToDouble(Double::parseDouble).toArray())
          .toList();
    }
  }

  private static Mixture fromQuadrants(List<Mixture.Sample> samples) {
    return Mixture.fit(
        samples,
        4,
        i -> (samples.get(i).x() < 0.5 ? 2 : 0) + (samples.get(i).y() < 0.5 ? 1 : 0),
        0,
        1e-15);
  }

  @Test
  void theFitAgreesWithScikitLearn() throws IOException {
    List<double[]> points = stored("point");
    Mixture mixture =
        fromQuadrants(points.stream().map(p -> new Mixture.Sample(p[0], p[1], 1)).toList());

    assertThat(points).hasSize(190);
    for (int k = 0; k < 4; k++) {
      Component c = mixture.components().get(k);
      assertThat(
              new double[] {
                c.alpha(), c.x(), c.y(), c.xx() / c.nu(), c.xy() / c.nu(), c.yy() / c.nu()
              })
          .containsExactly(stored("component").get(k), within(1e-4));
    }
    double[] shares = new double[4];
    for (double[] point : points) {
      mixture.posteriors(point[0], point[1], shares);
      assertThat(shares).containsExactly(Arrays.copyOfRange(point, 2, 6), within(1e-5));
    }
  }

  @Test
  void aWeightIsTheSameAsRepeatedPoints() throws IOException {
    List<double[]> points = stored("point");
    Mixture weighted =
        fromQuadrants(points.stream().map(p -> new Mixture.Sample(p[0], p[1], 2)).toList());
    Mixture repeated =
        fromQuadrants(
            points.stream()
                .flatMap(p -> Collections.nCopies(2, p).stream())
                .map(p -> new Mixture.Sample(p[0], p[1], 1))
                .toList());
    assertThat(weighted.elbo().get(5)).isCloseTo(repeated.elbo().get(5), within(1e-7));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void theElboNeverFalls(int seed) {
    Random random = new Random(seed);
    List<Mixture.Sample> samples =
        Stream.generate(
                () ->
                    new Mixture.Sample(
                        Math.pow(random.nextDouble(), seed),
                        random.nextInt(3) + 0.2 * random.nextGaussian(),
                        random.nextInt(1, 9)))
            .limit(300)
            .toList();
    // A tolerance below zero runs every iteration, so a fall could not end the fit unseen.
    List<Double> elbo =
        Mixture.fit(samples, 4, _ -> random.nextInt(4), seed % 2 * 0.002, -1).elbo();

    assertThat(IntStream.range(1, elbo.size()))
        .allMatch(i -> elbo.get(i) >= elbo.get(i - 1) - 1e-8);
    assertThat(elbo.getLast()).isGreaterThan(elbo.getFirst() + 100);
  }
}
