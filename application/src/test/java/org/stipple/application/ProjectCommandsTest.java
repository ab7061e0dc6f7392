package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects and checkpoints, each command in a process of its own. */
class ProjectCommandsTest {
  /** A full trial has 100. */
  private static final int KILLS = Integer.getInteger("stipple.kills", 5);

  @TempDir static Path shared;
  private static Path capture;
  private static Path whole;

  @TempDir Path folder;

  private static String stipple(Object... arguments) throws IOException, InterruptedException {
    return Installed.run(Installed.stipple(arguments)).successfulOutput();
  }

  private static Object[] fit(Path source, Path out, Object... more) {
    return Stream.concat(
            Stream.of(
                "fit",
                source,
                "-o",
                out,
                "--backend",
                "cpu",
                "--steps",
                300,
                "--max-size",
                120,
                "--densify-every",
                40,
                "--densify-until",
                0.9,
                "--sh-every",
                100),
            Arrays.stream(more))
        .toArray();
  }

  @BeforeAll
  static void fitWithoutStopping() throws IOException, InterruptedException {
    stipple("demo", "-o", shared, "--no-window", "--steps", 1, "--backend", "cpu");
    capture = shared.resolve("capture");
    Path points = capture.resolve("sparse_10/0/points3D.ply");
    Path all = Files.move(points, shared.resolve("all.ply"));
    stipple("subsample", all, "--share", 0.2, "-o", points);
    Files.delete(points.resolveSibling("confidence_dsp.npy"));
    whole = shared.resolve("whole.ply");
    stipple(fit(capture, whole));
  }

  @Test
  void aFitThatIsSavedHalfwayEndsBitForBitAsOneThatWasNot()
      throws IOException, InterruptedException {
    Path gone = folder.resolve("capture");
    Installed.run(Installed.command("cp", "-r", capture, gone)).successfulOutput();
    Path project = folder.resolve("half.stipple");
    assertThat(stipple(fit(gone, project, "--stop-at", 150))).contains("after 150 steps");
    Installed.run(Installed.command("rm", "-r", gone)).successfulOutput();

    assertThat(
            Installed.run(Installed.stipple("fit", "--resume", project, "-o", project, "--seed", 5))
                .err())
        .contains("only the steps can change, and not: seed");
    stipple("fit", "--resume", project, "-o", project, "--backend", "cpu");
    stipple("convert", project, folder.resolve("resumed.ply"));

    assertThat(folder.resolve("resumed.ply")).hasSameBinaryContentAs(whole);
    assertThat(stipple("info", project, "--json"))
        .contains("\"kind\":\"capture\"", "\"kind\":\"splats\"", "\"name\":\"9.png\"");
    assertThat(stipple("eval", project, project, "--json"))
        .isEqualTo(stipple("eval", whole, capture, "--json"));
    stipple(
        "render", project, "--cameras", project, "--view", "2.png", "-o", folder.resolve("a.png"));
    stipple(
        "render", whole, "--cameras", capture, "--view", "2.png", "-o", folder.resolve("b.png"));
    assertThat(folder.resolve("a.png")).hasSameBinaryContentAs(folder.resolve("b.png"));
    assertThat(Installed.run(Installed.stipple("fit", "--resume", project, "-o", project)).err())
        .contains("has had 300 steps");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFitThatIsToldToEndLeavesACheckpointBesideItsOutput(boolean whileWritingOne)
      throws IOException, InterruptedException {
    Path out = Files.writeString(folder.resolve("out.ply"), "old");
    Path earlier = Files.writeString(folder.resolve("out-checkpoint.stipple"), "another run's");
    Path checkpoint = folder.resolve("out-checkpoint-2.stipple");
    Process fit =
        Installed.stipple(fit(capture, out, "--checkpoint-every", whileWritingOne ? 1 : 999))
            .start();
    try (BufferedReader err = fit.errorReader()) {
      assertThat(err.lines().filter(line -> line.startsWith("Training")).findFirst()).isPresent();
      Thread.sleep(300);
      while (whileWritingOne && fit.isAlive() && folder.toFile().list().length == 2) {
        Thread.onSpinWait();
      }
      fit.toHandle().destroy();

      assertThat(err.lines().filter(line -> line.startsWith("stipple:")))
          .singleElement()
          .asString()
          .endsWith(checkpoint.toString());
    }
    assertThat(fit.waitFor()).isNotZero();
    assertThat(out).hasContent("old");
    assertThat(earlier).hasContent("another run's");

    stipple(fit(capture, out, "--resume", checkpoint, "--checkpoint-every", 1));
    assertThat(out).hasSameBinaryContentAs(whole);
    assertThat(folder.toFile().list()).hasSize(3);
  }

  @Test
  void aSaveThatIsKilledLeavesTheOldProjectOrTheNew() throws IOException, InterruptedException {
    Path project = folder.resolve("a.stipple");
    List<Object> save =
        Stream.of(List.of("convert"), Collections.nCopies(6, whole), List.of(project))
            .<Object>flatMap(List::stream)
            .toList();
    stipple(save.toArray());
    byte[] next = Files.readAllBytes(project);
    stipple("convert", whole, project);
    byte[] old = Files.readAllBytes(project);
    Random random = new Random(1);
    int interrupted = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      Files.write(project, old);
      List<String> before = List.of(folder.toFile().list());
      Process saving =
          Installed.stipple(save.toArray())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      long moment = random.nextInt(1, next.length + 1);
      while (saving.isAlive()
          && Arrays.stream(folder.toFile().listFiles())
              .noneMatch(file -> !before.contains(file.getName()) && file.length() >= moment)) {
        Thread.onSpinWait();
      }
      Thread.sleep(kill % 2 * random.nextLong(40));
      saving.destroyForcibly().waitFor();
      byte[] left = Files.readAllBytes(project);
      interrupted += Arrays.equals(left, old) ? 1 : 0;

      assertThat(Arrays.equals(left, old) || Arrays.equals(left, next)).isTrue();
    }
    stipple("convert", whole, project);

    assertThat(interrupted).isPositive();
    assertThat(folder.toFile().list()).containsExactly("a.stipple");
    System.out.println(
        interrupted + " of " + KILLS + " killed saves left the old project, and the rest the new.");
  }

  @Test
  void aSaveThatFindsNoRoomSaysSoAndLeavesTheOldProject() throws IOException, InterruptedException {
    Path project = Files.writeString(folder.resolve("a.stipple"), "old");

    Installed.Run run =
        Installed.run(
            Installed.command(
                "sh",
                "-c",
                "ulimit -f 2000; LC_ALL=C exec \"$@\"",
                "sh",
                Installed.stipple().command().getFirst(),
                "convert",
                whole,
                project));

    assertThat(run).isEqualTo(new Installed.Run(1, "", "stipple: " + project + ": File too large"));
    assertThat(project).hasContent("old");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void aCaptureFarOutKeepsItsPlace() throws IOException, InterruptedException {
    Path far = folder.resolve("far.stipple");
    stipple("convert", capture, far, "--translate", "5000000.001,-4000000.002,0");
    stipple("convert", capture, folder.resolve("near.ply"));
    stipple("convert", far, folder.resolve("far.ply"));
    Cloud near = Cloud.read(folder.resolve("near.ply"));
    Cloud moved = Cloud.read(folder.resolve("far.ply"));
    stipple(
        "render", capture, "--cameras", capture, "--view", "2.png", "-o", folder.resolve("a.png"));
    stipple("render", far, "--cameras", far, "--view", "2.png", "-o", folder.resolve("b.png"));

    assertThat(
            near.rows()
                .mapToDouble(
                    row -> Math.abs(moved.column("x")[row] - 5000000.001 - near.column("x")[row]))
                .max()
                .orElseThrow())
        .isLessThan(1e-5);
    assertThat(LauncherTest.referee("compare", folder.resolve("a.png"), folder.resolve("b.png")))
        .isGreaterThan(45);
  }
}
