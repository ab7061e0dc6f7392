package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stipple.gs.commands.Run.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Pictures;
import org.stipple.formats.project.Project;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.kernels.api.Stage;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CommandsTest {

  @TempDir Path folder;

  private Path capture;
  private Path model;
  private Path out;

  @BeforeEach
  void writeCapture() {
    capture = folder.resolve("capture");
    model = capture.resolve("sparse_10/0");
    out = folder.resolve("out.ply");
    DemoCapture.write(capture, 160, Progress.NONE);
  }

  private void assertFitFails(Path source, String... words) throws IOException {
    Files.writeString(out, "old");
    Run run = run("fit", source, "-o", out, "--steps", 2);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines()).singleElement().asString().contains(words);
    assertThat(out).hasContent("old");
  }

  private static void cut(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
  }

  @Test
  void fitEvalAndRenderWorkTogether() throws IOException {
    Path report = folder.resolve("report.json");
    assertThat(
            run(
                    "fit",
                    capture,
                    "-o",
                    out,
                    "--recipe",
                    "ba-gs",
                    "--steps",
                    60,
                    "--no-kalman",
                    "--backend",
                    "cpu",
                    "--report",
                    report)
                .exit())
        .isZero();
    JsonNode facts = JsonMapper.shared().readTree(Files.readString(report));
    JsonNode layer = run("info", out, "--json").json().at("/layers/0");

    assertThat(
            facts.at("/backend").asString()
                + " "
                + facts.at("/recipe").asString()
                + " "
                + facts.at("/steps"))
        .isEqualTo("cpu ba-gs 60");
    assertThat(facts.at("/settings/filter/kalman").asBoolean()).isFalse();
    assertThat(facts.at("/settings/bayes/trim").asBoolean()).isTrue();
    assertThat(facts.at("/trainingSeconds").asDouble())
        .isPositive()
        .isLessThan(facts.at("/seconds").asDouble());
    assertThat(layer.at("/kind").asString()).isEqualTo("splats");
    assertThat(layer.at("/count")).isEqualTo(facts.at("/splats"));
    assertThat(
            run("eval", out, capture, "--json", "--save", folder.resolve("views"))
                .json()
                .at("/psnr")
                .asDouble())
        .isGreaterThan(20);
    assertThat(
            run(
                    "render",
                    out,
                    "--cameras",
                    capture,
                    "--view",
                    "3.png",
                    "-o",
                    folder.resolve("3.png"))
                .exit())
        .isZero();
    assertThat(folder.resolve("3.png"))
        .hasSameBinaryContentAs(folder.resolve("views/3.png.render.png"));
  }

  @Test
  void aColmapFolderHasTheCamerasThatTheSplatsWereFittedTo() {
    Path project = folder.resolve("run.stipple");
    Path refined = folder.resolve("refined");
    run("fit", capture, "-o", project, "--steps", 40, "--max-size", 80, "--leave-out", "3.png");

    Run export = run("convert", project, refined, "--translate", "10,0,0");

    assertThat(export.err()).contains("9 cameras, of which training has refined 9");
    org.stipple.gs.training.Run trained =
        Project.read(project, Progress.NONE)
            .scene()
            .items()
            .flatMap(item -> item.attachment(org.stipple.gs.training.Run.class).stream())
            .findFirst()
            .orElseThrow();
    assertThat(CaptureReader.views(refined, new ArrayList<>()).list())
        .hasSize(9)
        .allSatisfy(
            view -> {
              Camera fitted = trained.camera(view.name()).orElseThrow();
              Pose pose = view.camera().pose();
              assertThat(view.camera().fx()).isCloseTo(2 * fitted.fx(), within(1e-6));
              assertThat(pose.centre().sub(10, 0, 0).distance(fitted.pose().centre()))
                  .isLessThan(1e-6);
              assertThat(pose.angleTo(fitted.pose())).isLessThan(1e-6);
              assertThat(view.photo().file().path())
                  .hasSameBinaryContentAs(capture.resolve("images/" + view.name()));
            });
    assertThat(
            CaptureReader.cameras(capture)
                .getFirst()
                .pose()
                .angleTo(trained.camera("0.png").orElseThrow().pose()))
        .isGreaterThan(1e-5);
    assertThat(run("convert", project, refined).err()).contains("not empty");
  }

  @Test
  void aSwitchTurnsAPartOnInTheBaseline() throws IOException {
    Path report = folder.resolve("report.json");
    run(
        "fit",
        capture,
        "-o",
        out,
        "--recipe",
        "instantsplat",
        "--steps",
        1,
        "--kalman",
        "--max-size",
        40,
        "--report",
        report);
    JsonNode settings = JsonMapper.shared().readTree(Files.readString(report)).at("/settings");
    assertThat(
            List.of(
                settings.at("/filter/kalman").asBoolean(), settings.at("/bayes/trim").asBoolean()))
        .containsExactly(true, false);
  }

  @Test
  void classifyWritesEveryPointWithItsColumns() {
    assertThat(run("classify", capture, "-o", out).out()).contains("D: outlier");
    Table table =
        ((PointCloud) Formats.read(out, Progress.NONE).group().items().getFirst().layer()).table();
    assertThat(table.rows())
        .isEqualTo(run("info", capture, "--json").json().at("/layers/0/count").asInt());
    assertThat(table.columns())
        .containsKeys("red", "confidence", "class", "posterior", "density", "gradient");
    assertThat(table.column("class").toFloats()).containsOnly(0, 1, 2, 3);
  }

  @Test
  void aMissingPhotoIsNamedAndLeftOut() throws IOException {
    Files.delete(capture.resolve("images/4.png"));
    JsonNode info = run("info", capture, "--json").json();
    Run fit = run("fit", capture, "-o", out, "--steps", 1);

    assertThat(info.at("/layers/0/kind").asString()).isEqualTo("capture");
    assertThat(info.at("/layers/0/views").size()).isEqualTo(9);
    assertThat(info.at("/layers/0/views/0").propertyNames())
        .containsExactlyInAnyOrder("name", "width", "height", "fx", "fy", "cx", "cy", "position");
    assertThat(info.at("/warnings/0").asString()).contains("4.png");
    assertThat(fit.exit()).isZero();
    assertThat(fit.err()).contains("warning", "4.png", "9 photos");
  }

  @Test
  void eachBadCaptureGetsOnePlainMessageAndNoOutput() throws IOException {
    assertFitFails(folder.resolve("nowhere"), "nowhere", "no such");
    assertFitFails(Files.createDirectory(folder.resolve("holiday")), "holiday", "not a capture");
    cut(capture.resolve("images/7.png"));
    assertFitFails(capture, "7.png", "cut off");
    Files.delete(capture.resolve("images/7.png"));
    cut(model.resolve("points3D.ply"));
    assertFitFails(capture, "points3D.ply", "cut off");
    Files.delete(model.resolve("points3D.ply"));
    assertFitFails(capture, "capture", "no points");
    assertThat(run("info", capture, "--json").json().at("/layers/0/count").asInt()).isZero();
    Files.move(capture.resolve("images"), capture.resolve("elsewhere"));
    assertFitFails(capture, "capture", "no photos");
  }

  @Test
  void noOutputReplacesAnInput() throws IOException {
    byte[] points = Files.readAllBytes(model.resolve("points3D.ply"));
    assertThat(run("fit", capture, "-o", model.resolve("points3D.ply")).err())
        .contains("choose another name");
    assertThat(run("fit", capture, "-o", out, "--report", capture.resolve("images/1.png")).err())
        .contains("choose another name");
    assertThat(run("fit", capture, "-o", out, "--report", out).exit()).isEqualTo(1);
    assertThat(model.resolve("points3D.ply")).hasBinaryContent(points);

    Path photo = capture.resolve("images/1.png");
    byte[] pixels = Files.readAllBytes(photo);
    Files.writeString(folder.resolve("a.mtl"), "newmtl a\nmap_Kd capture/images/1.png\n");
    Path mesh =
        Files.writeString(
            folder.resolve("a.obj"),
            "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    assertThat(run("render", capture, "-o", photo).err()).contains("also uses that file");
    assertThat(run("render", mesh, "-o", photo).err()).contains("is a texture");
    assertThat(photo).hasBinaryContent(pixels);
  }

  @ParameterizedTest
  @CsvSource({
    "--steps 0, 2, at least|from 1",
    "--steps many, 2, many",
    "--train-views 0, 2, at least 1",
    "--leave-out 11.png, 1, named 11.png",
    "--recipe best, 2, ba-gs",
    "--backend tpu, 2, cuda",
    "--frobnicate, 2, Unknown option",
    "--backend cpu --device 0, 2, does not go with",
    "--backend cuda, 1, no cuda back end"
  })
  void wrongOptionsExitWithTheirCode(String options, int exit, String pattern) {
    Run run =
        run(
            Stream.concat(Stream.of("fit", capture, "-o", out), Arrays.stream(options.split(" ")))
                .toArray());
    assertThat(run.exit()).isEqualTo(exit);
    assertThat(run.err()).containsPattern(pattern).doesNotContain("\tat ");
    assertThat(out).doesNotExist();
  }

  @Test
  void benchTimesEveryStageAndDoctorKnowsTheMachine() {
    assertThat(
            run(
                    "bench",
                    "classify",
                    "step",
                    "neighbours",
                    "commands",
                    "--capture",
                    capture,
                    "--steps",
                    10,
                    "--points",
                    2000)
                .out())
        .contains(Arrays.stream(Stage.values()).map(Stage::label).toList())
        .contains("interpolate", "an iteration", "pairs", "align moved.ply", "out.spz");
    JsonNode doctor = run("doctor", "--json").json();
    assertThat(doctor.at("/cuda").propertyNames())
        .containsExactlyInAnyOrder("kernels", "available", "reason");
    assertThat(doctor.at("/cpu/vectorBits").asInt()).isIn(128, 256, 512);
    assertThat(run("fit", "--help").out()).contains("--[no-]trim", "--max-size");
  }

  @Test
  void aSplitFitIsReportedPhotoByPhotoAndScoredOnTheOthers() throws IOException {
    Path report = folder.resolve("report.json");
    Path saved = folder.resolve("views");
    Run fit =
        run(
            "fit",
            capture,
            "-o",
            out,
            "--steps",
            30,
            "--train-views",
            7,
            "--leave-out",
            "3.png",
            "--report",
            report);
    assertThat(fit.out()).contains("overlap", "0.png").doesNotContain("3.png");
    assertThat(
            JsonMapper.shared()
                .readTree(Files.readString(report))
                .at("/photos")
                .findValuesAsString("name"))
        .containsExactly("0.png", "2.png", "4.png", "6.png", "8.png", "9.png");
    assertThat(
            run("eval", out, capture, "--train-views", 7, "--save", saved, "--json")
                .json()
                .findValuesAsString("name"))
        .containsExactly("1.png", "5.png", "7.png");
    assertThat(saved.toFile().list()).hasSize(9);
    assertThat(saved.resolve("5.png.photo.png"))
        .hasSameBinaryContentAs(capture.resolve("images/5.png"));
    List<Picture> pictures =
        Stream.of("render", "photo", "error")
            .map(kind -> Pictures.read(saved.resolve("5.png." + kind + ".png")))
            .toList();
    assertThat(IntStream.range(0, 160))
        .allMatch(
            x ->
                pictures.get(2).channel(x, 60, 1)
                    == Math.min(
                        255,
                        4
                            * Math.abs(
                                pictures.get(0).channel(x, 60, 1)
                                    - pictures.get(1).channel(x, 60, 1))));
  }
}
