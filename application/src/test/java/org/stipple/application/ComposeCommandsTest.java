package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.TestNeeds;

/** Converting, stills and films, with the real command and no display. */
class ComposeCommandsTest {
  @TempDir Path folder;

  private static String stipple(Object... arguments) throws IOException, InterruptedException {
    return Installed.run(Installed.stipple(arguments)).successfulOutput();
  }

  /** The referee's picture, from a pose given as COLMAP does. */
  private Path picture(Path splats, String pose) throws IOException, InterruptedException {
    Path model = Files.createDirectories(folder.resolve("sparse/0"));
    Files.writeString(model.resolve("cameras.txt"), "1 PINHOLE 320 240 300 300 160 120\n");
    Files.writeString(model.resolve("images.txt"), "1 " + pose + " 1 a.png\n\n");
    Path picture = folder.resolve(splats.getFileName() + ".png");
    Installed.run(
            Installed.command(
                Path.of(System.getProperty("java.home"), "bin/java"),
                TestNeeds.shared("tools/Referee.java"),
                "render",
                splats,
                folder,
                "a.png",
                picture))
        .successfulOutput();
    return picture;
  }

  @Test
  void turningTheSplatsAndTheCameraLeavesThePicture() throws IOException, InterruptedException {
    Path splats = TestNeeds.shared("files/splat-ply/yashica-t4-top8192.ply");
    Path turned = folder.resolve("turned.ply");
    stipple("convert", splats, turned, "--rotate", "-30,40,50", "--scale", 2);
    double[] c = {
      Math.cos(Math.toRadians(-15)), Math.cos(Math.toRadians(20)), Math.cos(Math.toRadians(25))
    };
    double[] s = {
      Math.sin(Math.toRadians(-15)), Math.sin(Math.toRadians(20)), Math.sin(Math.toRadians(25))
    };
    String inverse =
        (c[0] * c[1] * c[2] + s[0] * s[1] * s[2])
            + " "
            + (c[0] * s[1] * s[2] - s[0] * c[1] * c[2])
            + " "
            + -(c[0] * s[1] * c[2] + s[0] * c[1] * s[2])
            + " "
            + (s[0] * s[1] * c[2] - c[0] * c[1] * s[2]);

    assertThat(
            LauncherTest.referee(
                "compare", picture(splats, "1 0 0 0 -2 0 1"), picture(turned, inverse + " -4 0 2")))
        .isGreaterThan(55);
  }

  @Test
  void convertJoinsItsInputsThenScalesTurnsAndMoves() throws IOException, InterruptedException {
    Path one = Files.writeString(folder.resolve("one.obj"), "v 1 0 0\n");
    Path other = Files.writeString(folder.resolve("other.obj"), "v 0 1 0\n");
    Path out = folder.resolve("out.ply");
    stipple(
        "convert", one, other, out, "--scale", 2, "--rotate", "90,0,90", "--translate", "-5,0,0");

    assertThat(Cloud.distance(Cloud.read(out).position(0), new double[] {-5, 2, 0}))
        .isLessThan(1e-6);
    assertThat(Cloud.distance(Cloud.read(out).position(1), new double[] {-5, 0, 2}))
        .isLessThan(1e-6);
    assertThat(Installed.run(Installed.stipple("convert", one, out, "--rotate", "1,2")).exit())
        .isEqualTo(2);
    assertThat(
            Installed.run(
                    Installed.stipple(
                        "convert", one, TestNeeds.shared("files/stl/angle_block.STL"), out))
                .err())
        .contains("both points and mesh");
  }

  @Test
  void aFilmFallsBackToFramesWithoutFfmpegAndLeavesNothingIfThatFails()
      throws IOException, InterruptedException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Path out = Files.createDirectory(folder.resolve("out"));
    ProcessBuilder film =
        Installed.stipple(
            "film",
            TestNeeds.shared("files/obj/spider/spider.obj"),
            "-o",
            out.resolve("a.mp4"),
            "--width",
            64,
            "--height",
            48,
            "--seconds",
            0.1);
    film.environment()
        .merge("PATH", bin.toString(), (path, first) -> first + File.pathSeparator + path);
    Path ffmpeg =
        Files.writeString(bin.resolve("ffmpeg"), "#!/bin/sh\necho no encoder\n[ $1 = -version ]\n");
    assertThat(ffmpeg.toFile().setExecutable(true)).isTrue();

    assertThat(Installed.run(film))
        .isEqualTo(
            new Installed.Run(
                1, "", "stipple: " + out.resolve("a.mp4") + ": ffmpeg failed: no encoder"));
    assertThat(out).isEmptyDirectory();
    Files.writeString(ffmpeg, "#!/bin/sh\nexit 127\n");
    assertThat(Installed.run(film).err()).contains("ffmpeg is not installed");
    assertThat(out.resolve("a-frames").toFile().list()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.mp4", "frames"})
  void aFilmThatIsStoppedLeavesNothing(String name) throws IOException, InterruptedException {
    Process film =
        Installed.stipple(
                "film",
                TestNeeds.shared("files/stl/angle_block.STL"),
                "-o",
                folder.resolve(name),
                "--width",
                320,
                "--height",
                240,
                "--seconds",
                3600)
            .start();
    try (BufferedReader err = film.errorReader()) {
      assertThat(err.lines().filter(line -> line.contains("Frame")).findFirst()).isPresent();
    } finally {
      film.destroy();
    }

    assertThat(film.waitFor()).isNotZero();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aConvertedMeshKeepsItsLightAndItsWayUp() throws IOException, InterruptedException {
    for (String file : List.of("gltf/Box_Draco.glb", "stl/angle_block.STL")) {
      Path mesh = TestNeeds.shared("files/" + file);
      stipple("convert", mesh, folder.resolve("mesh.ply"));
      stipple("render", mesh, "-o", folder.resolve("before.png"), "--width", 160);
      stipple(
          "render", folder.resolve("mesh.ply"), "-o", folder.resolve("after.png"), "--width", 160);

      assertThat(
              LauncherTest.referee(
                  "compare", folder.resolve("before.png"), folder.resolve("after.png")))
          .isGreaterThan(50);
    }
  }
}
