package org.stipple.gs.bayes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stipple.gs.capture.Capture;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** On a cloud with no photos: a chequered sheet whose one side is sparse, and strays over it. */
class OverruleTest {
  private static final int SHEET = 20_000;
  private static final int STRAYS = 200;
  private static final PointCloud CLASSIFIED = classify(cloud());

  private static PointCloud cloud() {
    Random random = new Random(1);
    int rows = SHEET + STRAYS;
    Column x =
        Column.of(
            ScalarType.FLOAT32,
            rows,
            row -> row % 20 == 0 && row < SHEET ? random.nextDouble(1, 1.3) : random.nextDouble());
    Column y = Column.of(ScalarType.FLOAT32, rows, _ -> random.nextDouble());
    Table table =
        Table.ofRows(rows)
            .with("x", x)
            .with("y", y)
            .with(
                "z",
                Column.of(
                    ScalarType.FLOAT32,
                    rows,
                    row -> row < SHEET ? 2e-4 * random.nextGaussian() : random.nextDouble(0.1, 1)));
    for (String channel : PointCloud.RGB) {
      table =
          table.with(
              channel,
              Column.of(
                  ScalarType.UINT8,
                  rows,
                  row -> ((int) (8 * x.get(row)) + (int) (8 * y.get(row))) % 2 * 200));
    }
    return new PointCloud(table);
  }

  private static PointCloud classify(PointCloud cloud) {
    return Classifier.classify(Capture.of(cloud), BayesSettings.DEFAULT, Progress.NONE);
  }

  private static Rows outliers(PointCloud cloud, double tau) {
    return Trim.outliers(Capture.of(cloud), tau, Progress.NONE);
  }

  private static PointCloud overruled(PointCloud cloud, Rows rows, PointClass kind) {
    return cloud.withTable(Overrule.set(cloud.table(), rows, kind));
  }

  @Test
  void withNoPhotosTrimTakesTheStraysAndLeavesTheSparseSurface() {
    Rows dropped = outliers(CLASSIFIED, 0.7);

    assertThat(dropped.stream().filter(row -> row >= SHEET).count()).isGreaterThan(STRAYS * 9 / 10);
    assertThat(dropped.stream().filter(row -> row < SHEET).count()).isLessThan(SHEET / 1000);
  }

  @Test
  void aUsersChoiceDecidesTrimAtAnyTauAndSurvivesReclassifying() {
    int stray = outliers(CLASSIFIED, 0.7).stream().max().orElseThrow();
    PointCloud said =
        classify(
            overruled(
                overruled(CLASSIFIED, Rows.of(stray), PointClass.A), Rows.of(1), PointClass.D));

    assertThat(outliers(said, 0.7).has(stray)).isFalse();
    assertThat(outliers(said, 1)).isEqualTo(Rows.of(1));

    Table back = overruled(said, Rows.of(1, stray), null).table();
    for (String column : List.of(Classifier.CLASS, Classifier.POSTERIOR)) {
      assertThat(back.column(column).toFloats())
          .isEqualTo(CLASSIFIED.table().column(column).toFloats());
    }
  }

  @Test
  void aUsersChoiceDecidesInterpolationWhichStaysOnTheSurfaceAndInTheSelection() {
    Rows chosen = Rows.where(SHEET, row -> row % 100 == 1);

    PointCloud denser =
        Interpolation.apply(
            Capture.of(overruled(CLASSIFIED, chosen, PointClass.C)),
            BayesSettings.DEFAULT,
            chosen::has,
            Progress.NONE);

    assertThat(denser.count() - CLASSIFIED.count())
        .isBetween(chosen.count() * 9 / 10, chosen.count());
    assertThat(IntStream.range(CLASSIFIED.count(), denser.count()))
        .allMatch(row -> Math.abs(denser.position(row).z) < 1e-3);
  }

  @Test
  void steppingGoesFromTheLeastCertainAndPassesOverWhatIsOverruled() {
    Item item = Item.of("", CLASSIFIED);
    Column posterior = CLASSIFIED.table().column(Classifier.POSTERIOR);
    long first = Doubts.step(item, Doubts.START, true).orElseThrow();
    long second = Doubts.step(item, first, true).orElseThrow();

    assertThat(
            IntStream.range(0, item.layer().count())
                .boxed()
                .sorted(Comparator.comparingDouble(posterior::get))
                .limit(2))
        .containsExactly(Doubts.row(first), Doubts.row(second));
    assertThat(Doubts.step(item, second, false)).hasValue(first);
    assertThat(
            Doubts.step(
                item.withLayer(overruled(CLASSIFIED, Rows.of(Doubts.row(first)), PointClass.B)),
                Doubts.START,
                true))
        .hasValue(second);
  }
}
