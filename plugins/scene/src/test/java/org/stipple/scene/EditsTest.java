package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.geometry.Normals;
import org.stipple.scene.geometry.Subsample;
import org.stipple.scene.select.Combine;

class EditsTest {
  static PointCloud cloud(Random random, int rows) {
    Table table = Table.ofRows(rows);
    for (String name : List.of("x", "y", "z", "nx", "ny", "nz")) {
      table = table.with(name, Column.of(ScalarType.FLOAT32, rows, _ -> random.nextGaussian()));
    }
    // A tag that no edit may change, and that says what the other unknown column must be.
    Column tag = Column.of(ScalarType.UINT16, rows, _ -> random.nextInt(60_000));
    return new PointCloud(
        table
            .with("tag", tag)
            .with("time", Column.of(ScalarType.FLOAT64, rows, row -> 1e15 + tag.get(row))),
        new Vector3d(random.nextInt(2) * 5e6, 0, 0));
  }

  private static Similarity similarity(Random random) {
    return new Similarity(
        random.nextDouble(0.5, 2),
        new Quaterniond()
            .rotateXYZ(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()),
        new Vector3d(random.nextGaussian()));
  }

  private static Scene sceneOf(Layer... layers) {
    return new Scene(
        Arrays.stream(layers)
            .map(layer -> Group.of("layer", List.of(Item.of("layer", layer))))
            .toList());
  }

  /** Every value of a scene, copied, so that an edit that wrote into a shared chunk would show. */
  private static List<Object> contents(Scene scene) {
    return scene
        .items()
        .<Object>map(
            item ->
                List.of(
                    item.name(),
                    item.visible(),
                    item.selected().stream().boxed().toList(),
                    item.hidden().stream().boxed().toList(),
                    scene.groupOf(item).transform().matrix(),
                    item.points().table().columns().entrySet().stream()
                        .map(
                            column ->
                                List.of(
                                    column.getKey(),
                                    column.getValue().type(),
                                    IntStream.range(0, item.layer().count())
                                        .mapToObj(column.getValue()::get)
                                        .toList()))
                        .toList()))
        .toList();
  }

  @Test
  void cropKeepsWhatIsHidden() {
    Scene scene = sceneOf(cloud(new Random(0), 10));
    Item item =
        scene
            .items()
            .findFirst()
            .orElseThrow()
            .withHidden(Rows.of(7, 8))
            .withSelected(Rows.of(1, 2, 3));
    Item cropped = Edits.crop(scene.withItem(item), item).item(item.id()).orElseThrow();
    assertThat(cropped.layer().count()).isEqualTo(5);
    assertThat(cropped.hidden().stream().toArray()).containsExactly(3, 4);
  }

  @Test
  void onePickedRowDoesNotNarrowAFilter() {
    Item item = Item.of("cloud", cloud(new Random(0), 10)).withHidden(Rows.of(9));
    assertThat(item.withSelected(Rows.of(1)).scope().count()).isEqualTo(9);
    assertThat(item.withSelected(Rows.of(1, 2)).scope().count()).isEqualTo(2);
  }

  private static Scene anyEdit(Scene scene, Random random) {
    List<Item> items = scene.items().toList();
    Item item = items.get(random.nextInt(items.size()));
    int rows = item.layer().count();
    Rows some = Rows.of(IntStream.range(0, rows).filter(_ -> random.nextInt(3) == 0).toArray());
    return switch (random.nextInt(14)) {
      case 0 -> Edits.delete(scene, item);
      case 1 -> item.selected().isEmpty() ? scene : Edits.crop(scene, item);
      case 2 -> Edits.hide(scene, item);
      case 3 -> Edits.separate(scene, item);
      case 4 -> items.size() > 4 ? scene.without(item) : Edits.duplicate(scene, item);
      case 5 ->
          item.equals(items.getFirst())
              ? scene
              : Edits.merge(scene, List.of(items.getFirst(), item));
      case 6, 7 -> Edits.move(scene, item, similarity(random));
      case 8 -> Edits.rename(scene, item, "name " + random.nextInt());
      case 9 ->
          Edits.keep(
              scene,
              item,
              new Subsample(0.3, 0.9).keep(item.points(), item.scope(), Progress.NONE));
      case 10 ->
          item.scope().count() < 3
              ? scene
              : scene.withItem(
                  item.withLayer(
                      item.points()
                          .changed(
                              item.scope(), part -> Normals.DEFAULT.apply(part, Progress.NONE))));
      default ->
          scene.withItem(
              item.withSelected(
                  (random.nextBoolean() ? Combine.SET : Combine.ADD).apply(item.selected(), some)));
    };
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void anyEditsUndoneRestoreEveryColumnAndRedoneGiveTheSame(long seed) {
    Random random = new Random(seed);
    Document document = new Document();
    document.edit("open", _ -> sceneOf(cloud(random, 400), cloud(random, 150)));
    List<List<Object>> states = new ArrayList<>(List.of(contents(document.scene())));
    for (int edit = 0; edit < 40; edit++) {
      Scene before = document.scene();
      document.edit("edit", scene -> anyEdit(scene, random));
      if (!document.scene().equals(before)) {
        states.add(contents(document.scene()));
      }
      document
          .scene()
          .items()
          .forEach(
              item -> {
                Table table = item.points().table();
                assertThat(IntStream.range(0, table.rows()))
                    .allMatch(
                        row ->
                            table.column("time").get(row) == 1e15 + table.column("tag").get(row));
                assertThat(item.selected().and(item.hidden()).isEmpty()).isTrue();
                assertThat(item.selected().plus(item.hidden()).stream())
                    .allMatch(row -> row < table.rows());
              });
    }

    for (int state = states.size() - 2; state >= 0; state--) {
      document.undo();
      assertThat(contents(document.scene())).isEqualTo(states.get(state));
    }
    for (List<Object> state : states.subList(1, states.size())) {
      document.redo();
      assertThat(contents(document.scene())).isEqualTo(state);
    }
    assertThat(states.size()).isGreaterThan(20);
  }

  @Test
  void hiddenRowsStayHiddenWhenOthersGo() {
    Scene scene = sceneOf(cloud(new Random(1), 6));
    Item item =
        scene
            .items()
            .findFirst()
            .orElseThrow()
            .withHidden(Rows.of(2, 5))
            .withSelected(Rows.of(0, 2, 3));

    Item left = Edits.delete(scene.withItem(item), item).items().findFirst().orElseThrow();

    assertThat(left.layer().count()).isEqualTo(4);
    assertThat(left.hidden()).isEqualTo(Rows.of(1, 3));
    assertThat(left.selected()).isEqualTo(Rows.NONE);
  }

  @Test
  void movingMergingAndExportingAgreeOnWhereARowIsFarFromTheOrigin() {
    Random random = new Random(2);
    Scene scene =
        sceneOf(
            cloud(random, 5).withOrigin(new Vector3d(5e6, 4e6, 0)),
            cloud(random, 5).withOrigin(new Vector3d(5e6 + 3, 4e6, 0)));
    List<Item> items = scene.items().toList();
    Vector3d place = scene.place(items.get(1)).position(3);
    Similarity turn =
        Similarity.about(place, 2, new Quaterniond().rotateX(1))
            .then(Similarity.shift(new Vector3d(0.001, 0, 0)));
    scene = Edits.move(scene, items.get(1), turn);
    Item one = items.get(1).withSelected(Rows.of(3));
    scene = Edits.move(scene.withItem(one), one, turn);

    Scene merged = Edits.merge(scene, scene.items().toList());

    PointLayer baked = (PointLayer) merged.visible().getFirst().baked();
    assertThat(baked.position(8).distance(turn.apply(turn.apply(place)))).isLessThan(1e-5);
    assertThat(baked.position(5).distance(turn.apply(one.points().position(0)))).isLessThan(1e-5);
    assertThat(baked.table().column("nx").get(5))
        .isCloseTo(one.points().table().column("nx").get(0), within(1e-6));
    assertThat(baked.table().column("ny").get(5))
        .isCloseTo(
            Math.cos(1) * one.points().table().column("ny").get(0)
                - Math.sin(1) * one.points().table().column("nz").get(0),
            within(1e-6));
  }

  @Test
  void mergingLosesNoValueToANarrowerType() {
    Column bytes = Column.of(ScalarType.UINT8, 1, _ -> 200);
    assertThat(bytes.append(Column.of(new float[] {-0.25f})).toFloats())
        .containsExactly(200, -0.25f);
    assertThat(bytes.append(Column.of(ScalarType.UINT32, 1, _ -> 4_000_000_001.0)).get(1))
        .isEqualTo(4_000_000_001.0);
  }

  @ParameterizedTest
  @CsvSource({"10, 20, 30", "-170, -80, 179", "25, 90, 0", "25, -90, 0"})
  void degreesComeBack(double x, double y, double z) {
    assertThat(
            new Similarity(1, Similarity.turn(new Vector3d(x, y, z)), new Vector3d())
                .degrees()
                .distance(x, y, z))
        .isLessThan(1e-5);
  }
}
