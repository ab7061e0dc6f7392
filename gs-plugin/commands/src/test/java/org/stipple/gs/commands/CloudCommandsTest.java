package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Writers;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Similarity;
import org.stipple.scene.TestNeeds;

/** The host's commands for clouds, on a real cloud and on real splats. */
class CloudCommandsTest {
  @TempDir Path folder;

  private static PointLayer read(Path file) {
    return Formats.read(file, Progress.NONE).group().items().getFirst().points();
  }

  @ParameterizedTest
  @ValueSource(strings = {"files/ply-cloud/pond.0.ply", "files/splat-ply/yashica-t4-top8192.ply"})
  void eachKeepsEveryColumn(String name) {
    Path source = TestNeeds.shared(name);
    PointLayer given = read(source);
    Path out = folder.resolve("out.ply");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("subsample", "--share", 0.9),
            List.of("outliers"),
            List.of("normals", "--facing", "z"))) {
      Run run = Run.run(Stream.concat(command.stream(), Stream.of(source, "-o", out)).toArray());

      assertThat(run.exit()).as(run.err()).isZero();
      assertThat(read(out).table().columns())
          .containsKeys(given.table().columns().keySet().toArray(String[]::new));
      assertThat(read(out).count() == given.count())
          .isEqualTo(command.getFirst().equals("normals"));
      assertThat(read(out).count()).isGreaterThan(given.count() * 8 / 10);
    }
  }

  @Test
  void alignUndoesAKnownMapAndSaysWhatItDid() {
    Path fixed = TestNeeds.shared("files/ply-cloud/pond.0.ply");
    Path moved = folder.resolve("moved.ply");
    var _ =
        Writers.write(
            read(fixed)
                .mapped(
                    new Similarity(
                        1.04, new Quaterniond().rotateY(0.05), new Vector3d(0.03, 0, 0))),
            moved,
            Progress.NONE);

    Run run = Run.run("align", moved, fixed, "--scale", "-o", folder.resolve("back.ply"));

    assertThat(run.out()).contains("residual", "scale      0.9615");
    assertThat(read(folder.resolve("back.ply")).position(123).distance(read(fixed).position(123)))
        .isLessThan(1e-4);
  }

  @Test
  void aCloudWithNoPhotosIsClassifiedAndNoInputIsReplaced() throws IOException {
    Path source =
        Files.copy(TestNeeds.shared("files/ply-cloud/pond.0.ply"), folder.resolve("pond.ply"));

    assertThat(Run.run("classify", source, "-o", folder.resolve("classes.ply")).out())
        .contains("D: outlier");
    assertThat(Run.run("outliers", source, "-o", source).err()).contains("choose another name");
    assertThat(Run.run("subsample", source, "-o", folder.resolve("x.ply")).exit()).isEqualTo(2);
  }
}
