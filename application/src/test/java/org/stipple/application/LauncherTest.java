package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.scene.TestNeeds;

/** The real stipple command, as users run it. */
class LauncherTest {
  @TempDir Path folder;

  static double referee(Object... arguments) throws IOException, InterruptedException {
    Stream<Object> start =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin/java"),
            TestNeeds.shared("tools/Referee.java"));
    String output =
        Installed.run(Installed.command(Stream.concat(start, Arrays.stream(arguments)).toArray()))
            .successfulOutput();
    return psnr(output);
  }

  /** The first figure in the last line, which is JSON. */
  static double psnr(String output) {
    return Double.parseDouble(
        output.lines().toList().getLast().replaceFirst(".*?\"psnr\": ?([\\d.]+).*", "$1"));
  }

  @ParameterizedTest
  @CsvSource({
    "cpu, 48, STIPPLE_JAVA_OPTIONS, -Dunused",
    "gl, 50, STIPPLE_JAVA_OPTIONS, -Dstipple.sort=gpu",
    "gl, 50, MESA_GL_VERSION_OVERRIDE, 4.1"
  })
  void picturesAgreeWithTheReferee(String renderer, double least, String variable, String value)
      throws IOException, InterruptedException {
    Path splats = TestNeeds.shared("files/splat-ply/yashica-t4-top8192.ply");
    String doctor = Installed.run(Installed.stipple("doctor")).successfulOutput();
    TestNeeds.require(
        renderer.equals("cpu") || doctor.contains("opengl  ok"), "there is no OpenGL: " + doctor);
    Path model = Files.createDirectories(folder.resolve("sparse/0"));
    Files.writeString(model.resolve("cameras.txt"), "1 PINHOLE 321 243 300 290 150 130\n");
    Files.writeString(
        model.resolve("images.txt"),
        "1 1 0 0 0 0 0 0 1 far.png\n\n2 0.9 0.1 0.4 0.1 -3 0 -1.5 1 near.png\n\n");

    for (String view : List.of("far.png", "near.png")) {
      Path ours = folder.resolve("ours.png");
      Path theirs = folder.resolve("theirs.png");
      ProcessBuilder render =
          Installed.stipple(
              "render",
              splats,
              "--cameras",
              folder,
              "--view",
              view,
              "-o",
              ours,
              "--renderer",
              renderer);
      render.environment().put(variable, value);
      Installed.Run run = Installed.run(render);
      Installed.run(
              Installed.command(
                  Path.of(System.getProperty("java.home"), "bin/java"),
                  TestNeeds.shared("tools/Referee.java"),
                  "render",
                  splats,
                  folder,
                  view,
                  theirs))
          .successfulOutput();

      assertThat(run).isEqualTo(new Installed.Run(0, "", ""));
      assertThat(Files.size(theirs)).as("a picture with something in it").isGreaterThan(20_000);
      assertThat(referee("compare", ours, theirs)).isGreaterThan(least);
    }
  }

  @Test
  void aRealMast3rCaptureFitsAndEvalAgreesWithTheReferee()
      throws IOException, InterruptedException {
    Path scene = TestNeeds.shared("scenes/mast3r_art");
    Path splats = folder.resolve("art.ply");
    Files.createSymbolicLink(folder.resolve("images"), scene.resolve("images"));
    // The referee is slow to align, so it checks only the first view.
    Path model = Files.createDirectories(folder.resolve("sparse/0"));
    Files.copy(scene.resolve("sparse_3/0/cameras.txt"), model.resolve("cameras.txt"));
    Files.write(
        model.resolve("images.txt"),
        Files.readAllLines(scene.resolve("sparse_3/0/images.txt")).stream()
            .filter(line -> !line.startsWith("#"))
            .limit(2)
            .toList());

    Installed.run(
            Installed.stipple("fit", scene, "--recipe", "ba-gs", "--steps", 150, "-o", splats))
        .successfulOutput();

    assertThat(aligned(splats, scene)).isGreaterThan(28);
    assertThat(aligned(splats, folder))
        .isCloseTo(referee("score", splats, folder, "--align"), within(0.2));
  }

  private static double aligned(Path splats, Path capture)
      throws IOException, InterruptedException {
    return psnr(
        Installed.run(Installed.stipple("eval", splats, capture, "--align", "--json"))
            .successfulOutput());
  }

  /** The tests' own JVM has the Vector API from its start, and the command line's does not. */
  @Test
  void aPageOfRealSplatsIsWritten() throws IOException, InterruptedException {
    Path splats = TestNeeds.shared("files/splat-ply/yashica-t4-top8192.ply");
    TestNeeds.require(
        Files.notExists(Installed.CHECKOUT.resolve("gs-plugin/page/target/no-npm")),
        "the page's viewer was not built");

    Installed.Run run =
        Installed.run(Installed.stipple("convert", splats, folder.resolve("a.html")));

    assertThat(run.successfulOutput()).contains("a.html: ");
    assertThat(run.err()).doesNotContain("incubat");
  }

  @Test
  void namesInAnyScriptWorkInTheCLocale() throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("cloud.ply"),
        "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n");
    // The shell makes the name, since this JVM's own locale may be unable to.
    String script =
        "name=$(printf 'caf\\303\\251.ply'); cp cloud.ply $name; LC_ALL=C \"$0\" info $name --json; rm $name";
    ProcessBuilder shell =
        Installed.command("sh", "-c", script, Installed.stipple().command().getFirst())
            .directory(folder.toFile());
    assertThat(Installed.run(shell).successfulOutput()).containsIgnoringCase("caf\\u00e9.ply");
  }

  @Test
  void aFailureIsOneLineAndNothingElse() throws IOException, InterruptedException {
    Installed.Run run =
        Installed.run(Installed.stipple("fit", folder, "-o", folder.resolve("out.ply")));
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .startsWith("stipple: " + folder + ": not a capture");
    assertThat(Installed.run(Installed.stipple()).err()).contains("needs a display");
  }
}
