package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.project.DamagedProject;
import org.stipple.formats.project.Project;
import org.stipple.scene.Column;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Palette;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Ramp;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import org.stipple.scene.Settings;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;

class ProjectTest {
  private static final List<String> NAMES =
      List.of(
          "",
          "a b",
          "\u70b9\u4e91",
          "\u0633\u062d\u0627\u0628\u0629",
          "\ud83c\udf0b",
          "\ud800",
          "../x\0\n\"",
          "<html>");

  @TempDir Path folder;

  /** Any bits, NaNs of every sort among them. */
  private static Column column(Random random, ScalarType type, int rows) {
    byte[] bytes = new byte[rows * type.bytes()];
    random.nextBytes(bytes);
    Column.Builder column = Column.builder(type, rows);
    column.copyFrom(0, rows, bytes, 0, type.bytes());
    return column.build();
  }

  private static Vector3d vector(Random random) {
    return new Vector3d(random.nextGaussian() * 1e7, -0.0, random.nextDouble());
  }

  private static Item cloud(Random random) {
    int rows = List.of(0, 1, 100, 70_000).get(random.nextInt(4));
    Table table = Table.ofRows(rows);
    for (String name : PointLayer.XYZ) {
      table = table.with(name, column(random, ScalarType.FLOAT32, rows));
    }
    for (int k = random.nextInt(5); k > 0; k--) {
      String name = NAMES.get(random.nextInt(NAMES.size()));
      table =
          table
              .with(name, column(random, List.of(ScalarType.values()).get(random.nextInt(8)), rows))
              .asWorking(random.nextBoolean() ? List.of(name) : List.of());
    }
    table = random.nextBoolean() ? table : table.keep(_ -> random.nextBoolean());
    int step = 2 + random.nextInt(9);
    return Item.of(NAMES.get(random.nextInt(NAMES.size())), new PointCloud(table, vector(random)))
        .withVisible(random.nextBoolean())
        .withLocked(random.nextBoolean())
        .withHidden(Rows.where(table.rows(), row -> row % step == 0))
        .withSelected(Rows.where(table.rows(), row -> row % 3 == 1))
        .withColouring(
            random.nextBoolean()
                ? new Ramp("x", Double.NaN, Double.POSITIVE_INFINITY)
                : new Palette(
                    "y",
                    List.of(new Palette.Entry("one", 5)),
                    random.nextBoolean() ? null : new Palette.Doubt("z", 0.1)));
  }

  private static Project project(long seed) {
    Random random = new Random(seed);
    List<Group> groups =
        Stream.generate(
                () ->
                    Group.of(
                            NAMES.get(random.nextInt(NAMES.size())),
                            Stream.generate(() -> cloud(random))
                                .limit(1 + random.nextInt(3))
                                .toList())
                        .withTransform(
                            new Similarity(
                                random.nextDouble(),
                                new Quaterniond().rotateX(random.nextDouble()),
                                vector(random))))
            .limit(random.nextInt(4))
            .toList();
    Orbit view = Orbit.START.at(vector(random), 3);
    return new Project(
        new Scene(
            groups,
            Settings.with(Lighting.DEFAULT, "sun", random.nextDouble()),
            CameraPath.turntable(view.eye(9, 9), view.up())),
        view,
        random.nextInt(3));
  }

  /** All that it holds, as values that compare by content. */
  private static List<Object> facts(Project project) {
    List<Object> facts =
        new ArrayList<>(
            List.of(
                project.scene().lighting(),
                project.scene().path(),
                project.view(),
                project.active()));
    for (Group group : project.scene().groups()) {
      facts.addAll(List.of(group.name(), group.transform()));
      for (Item item : group.items()) {
        Table.Parts table = item.points().table().parts();
        facts.addAll(
            List.of(
                item.name(),
                item.visible(),
                item.locked(),
                item.selected(),
                item.hidden(),
                item.look(),
                item.points().origin(),
                table.rows(),
                table.nextId(),
                table.working(),
                IntStream.range(0, table.rows()).mapToObj(item.points().table()::id).toList()));
        item.points()
            .table()
            .columns()
            .forEach(
                (name, column) ->
                    facts.addAll(List.of(name, column.type(), ByteBuffer.wrap(column.toBytes()))));
      }
    }
    return facts;
  }

  private Path save(Project project) {
    Path file = folder.resolve("a.stipple");
    assertThat(project.write(file, Progress.NONE)).isEmpty();
    return file;
  }

  private Path twoLayers() {
    Function<String, Group> layer =
        name ->
            Group.of(
                name,
                List.of(
                    Item.of(
                        name,
                        new PointCloud(
                            Table.ofRows(5000).withFloats(PointLayer.XYZ, new float[3][5000])))));
    return save(Project.of(new Scene(List.of(layer.apply("first"), layer.apply("second")))));
  }

  /** Packs it again, compressed, as a zip tool would. */
  private static void repack(Path file, UnaryOperator<String> manifest, String... more)
      throws IOException {
    byte[] old = Files.readAllBytes(file);
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(old));
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        byte[] bytes = in.readAllBytes();
        out.write(
            entry.getName().endsWith(".json")
                ? manifest
                    .apply(new String(bytes, StandardCharsets.UTF_8))
                    .getBytes(StandardCharsets.UTF_8)
                : bytes);
      }
      for (String name : more) {
        out.putNextEntry(new ZipEntry(name));
      }
    }
  }

  @Test
  void anyDocumentComesBackBitForBit() {
    for (long seed = 0; seed < 25; seed++) {
      Project project = project(seed * 7919);

      assertThat(facts(Project.read(save(project), Progress.NONE)).equals(facts(project)))
          .as("seed %d", seed)
          .isTrue();
    }
  }

  @Test
  void noDamageIsMisread() throws IOException {
    Project project =
        new Project(
            new Scene(
                List.of(
                    Group.of(
                        "g",
                        List.of(
                            Item.of(
                                "a",
                                new PointCloud(
                                    Table.ofRows(9)
                                        .withFloats(PointLayer.XYZ, new float[3][9]))))))),
            Orbit.START,
            0);
    Path file = save(project);
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      byte[] damaged =
          round % 5 == 0 ? Arrays.copyOf(whole, random.nextInt(1, whole.length)) : whole.clone();
      damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, damaged);
      try {
        assertThat(facts(Project.read(file, Progress.NONE))).isEqualTo(facts(project));
      } catch (StippleException refused) {
        assertThat(refused).hasMessageStartingWith(file + ": ");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDamagedLayerIsNamedAndTheOtherOffered(boolean cutOff) throws IOException {
    Path file = twoLayers();
    byte[] bytes = Files.readAllBytes(file);
    bytes[3 * bytes.length / 4] ^= 1;
    Files.write(file, cutOff ? Arrays.copyOf(bytes, 3 * bytes.length / 4) : bytes);

    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageContaining("the layer second (its entry columns/")
        .hasMessageContaining("Intact: first.")
        .isInstanceOfSatisfying(
            DamagedProject.class,
            damaged ->
                assertThat(damaged.intact().scene().items().map(item -> item.layer().count()))
                    .containsExactly(5000));
  }

  @Test
  void aDamagedManifestCostsNoLayer() throws IOException {
    Path file = twoLayers();
    byte[] bytes = Files.readAllBytes(file);
    bytes[200] ^= 1;
    Files.write(file, bytes);

    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageContaining("its manifest")
        .hasMessageContaining("Intact: first; second.");
  }

  @Test
  void aNewerFormatIsRefusedWithBothNumbers() throws IOException {
    Path file = twoLayers();
    repack(file, json -> json.replace("\"format\" : 1", "\"format\" : 7, \"novel\" : 1"));

    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageContaining("has format 7, and this Stipple reads up to format 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "/etc/x", "a/../../x", "C:x", "..\\x"})
  void anEntryOutsideTheArchiveIsRefused(String name) throws IOException {
    Path file = twoLayers();
    repack(file, json -> json, name);

    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageEndingWith("outside the archive: " + name);
  }

  @Test
  void anAbsurdSizeIsRefused() throws IOException {
    Path file = twoLayers();
    byte[] bytes = Files.readAllBytes(file);
    int directory = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("columns/0") - 46;
    Files.write(
        file,
        ByteBuffer.wrap(bytes)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(directory + 24, Integer.MAX_VALUE)
            .array());

    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageContaining("columns/0 claims 2,147,483,647 bytes");
    repack(twoLayers(), json -> json.replace("\"rows\" : 5000", "\"rows\" : 2000000000"));
    assertThatThrownBy(() -> Project.read(file, Progress.NONE))
        .hasMessageContaining("No layer is intact");
  }

  @Test
  void aPartThatNoPluginKnowsIsUnavailableAndIsSavedWhole() throws IOException {
    Path file = twoLayers();
    byte[] original = Files.readAllBytes(file);
    repack(file, json -> json.replaceFirst("\"points\"", "\"voxels\""));
    Project opened = Project.read(file, Progress.NONE);

    assertThat(opened.scene().items().map(item -> item.layer().counted()))
        .containsExactly("unavailable: 5,000 points", "5,000 points");
    repack(save(opened), json -> json.replace("\"voxels\"", "\"points\""));
    assertThat(save(Project.read(file, Progress.NONE))).hasBinaryContent(original);
  }

  @Test
  void aCloudFarOutKeepsItsMillimetresThroughAProjectAndAnExport() throws IOException {
    Path ply =
        Files.writeString(
            folder.resolve("far.ply"),
"""
ply
format ascii 1.0
element vertex 2
property double x
property double y
property double z
end_header
6378137.001 -4500000.002 12.003
6378237.004 -4500050.005 14.006
""");
    Path file = save(Project.of(Formats.read(ply, Progress.NONE).scene()));
    var _ =
        Writers.write(Formats.read(file, Progress.NONE).content().getFirst(), ply, Progress.NONE);

    assertThat(
            Formats.read(ply, Progress.NONE)
                .group()
                .items()
                .getFirst()
                .points()
                .position(1)
                .distance(6378237.004, -4500050.005, 14.006))
        .isLessThan(2e-5);
  }
}
