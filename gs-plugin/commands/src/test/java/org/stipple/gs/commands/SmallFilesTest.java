package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stipple.gs.commands.Run.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Export;
import org.stipple.formats.Formats;
import org.stipple.formats.Writers;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.training.SplatReducer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;

class SmallFilesTest {
  @TempDir static Path folder;
  private static Path capture;
  private static Path whole;

  @BeforeAll
  static void fit() {
    capture = folder.resolve("capture");
    whole = folder.resolve("whole.ply");
    DemoCapture.write(capture, 96, Progress.NONE);
    Run run =
        run(
            "fit",
            capture,
            "-o",
            whole,
            "--recipe=ba-gs",
            "--steps=120",
            "--sh-degree=3",
            "--sh-every=10",
            "--backend=cpu");
    assertThat(run.exit()).as(run.err()).isZero();
  }

  private static Run convert(Path from, String to, Object... flags) {
    return run(
        Stream.concat(Stream.of("convert", from, folder.resolve(to)), Stream.of(flags)).toArray());
  }

  private static SplatLayer read(String name) {
    return (SplatLayer) Formats.read(folder.resolve(name), Progress.NONE).content().getFirst();
  }

  private static double decibels(Run run) {
    assertThat(run.exit()).as(run.err()).isZero();
    return Double.parseDouble(run.out().replaceFirst("(?s).*original: ([\\d.]+) dB.*", "$1"));
  }

  private static double loss(String to, Object... flags) {
    Stream<Object> measured = Stream.of("--loss", "--cameras", capture);
    return decibels(convert(whole, to, Stream.concat(measured, Stream.of(flags)).toArray()));
  }

  @Test
  void aPlainConvertGivesTheSizeAndNoLoss() throws IOException {
    Run run = convert(whole, "plain.splat");

    assertThat(run.out().lines())
        .singleElement()
        .asString()
        .contains(
            String.format(Locale.ROOT, "(%,d bytes)", Files.size(folder.resolve("plain.splat"))));
    assertThat(run.err()).contains("harmonics");
  }

  @Test
  void aLowerDegreeKeepsEachChannelsOwnCoefficients() {
    assertThat(convert(whole, "low.ply", "--sh-degree", 1).exit()).isZero();

    assertThat(read("low.ply").table().columns()).hasSize(SplatLayer.columnNames(1).size());
    for (int k = 0; k < 12; k++) {
      assertThat(read("low.ply").harmonic(k / 3, k % 3).toFloats())
          .isEqualTo(read("whole.ply").harmonic(k / 3, k % 3).toFloats());
    }
  }

  @Test
  void halfHarmonicsAreSmallerAndComeBack() throws IOException {
    assertThat(loss("half.ply", "--half-harmonics")).isGreaterThan(80);

    assertThat(Files.size(whole) - Files.size(folder.resolve("half.ply")))
        .isCloseTo(90L * read("whole.ply").count(), within(1000L));
    assertThat(read("half.ply").table().columns().keySet())
        .isEqualTo(read("whole.ply").table().columns().keySet());
  }

  @Test
  void theSmallPresetBeatsPruningAloneAndRepeats() throws IOException {
    double pruned = loss("pruned.sog", "--prune", 0.5);
    double small = loss("small.sog", "--small", "--palette=256", "--refit=100");
    var _ = loss("again.sog", "--small", "--palette=256", "--refit=100");

    assertThat(small).isGreaterThan(Math.max(32, pruned + 2));
    assertThat(Files.size(folder.resolve("small.sog"))).isLessThan(Files.size(whole) / 15);
    assertThat(folder.resolve("small.sog")).hasSameBinaryContentAs(folder.resolve("again.sog"));
  }

  @Test
  void withoutCamerasThePresetKeepsTheLookFromThemInsideAShell() {
    SplatLayer subject = read("whole.ply");
    Vector3dc centre = subject.bounds().orElseThrow().centre();
    PointLayer far = subject.moved(Similarity.about(centre, 8, new Quaterniond()));
    SplatLayer both = ShellMark.put(subject.joined(far), row -> row >= subject.count());
    var _ = Writers.write(both, folder.resolve("shelled.ply"), Progress.NONE);

    assertThat(convert(folder.resolve("shelled.ply"), "inner.ply", "--small").exit()).isZero();

    SplatLayer small = read("inner.ply");
    Scene cameras = Formats.read(capture, Progress.NONE).scene();
    assertThat(ShellMark.shell(small).count()).isEqualTo(subject.count());
    assertThat(ShellMark.rest(small).count()).isLessThan(subject.count() * 85 / 100);
    assertThat(
            new SplatReducer()
                .loss(
                    subject,
                    ShellMark.rest(small),
                    Export.camerasOf(cameras, cameras.items().toList()),
                    Progress.NONE)
                .mean())
        .isGreaterThan(33);
  }

  @Test
  void pruningDropsWhatDoesNotShowAndKeepsWhatIsOutOfViewOrVeryOpaque() {
    SplatLayer seen = read("whole.ply");
    int count = seen.count();
    SplatLayer solid = withOpacity(seen, 30);
    SplatLayer away = solid.moved(Similarity.shift(new Vector3d(0, 900, 0)));
    SplatLayer all = solid.joined(withOpacity(seen, -5)).joined(away);
    var _ = Writers.write(all, folder.resolve("mixed.ply"), Progress.NONE);

    var _ = convert(folder.resolve("mixed.ply"), "kept.ply", "--prune", 0.5, "--cameras", capture);

    SplatLayer kept = read("kept.ply");
    Column y = kept.table().column("y");
    Column logit = kept.table().column("opacity");
    assertThat(kept.table().keep(row -> y.get(row) > 500).rows()).isEqualTo(count);
    assertThat(kept.table().keep(row -> logit.get(row) < 0).rows()).isLessThan(count / 4);
  }

  private static SplatLayer withOpacity(SplatLayer splats, double logit) {
    return splats.withTable(
        splats.table().with("opacity", Column.of(ScalarType.FLOAT32, splats.count(), _ -> logit)));
  }

  @Test
  void camerasMoveWithTheSplatsInAnyFormatsAxes() {
    double still = loss("still.ply", "--sh-degree", 0);

    assertThat(loss("moved.ply", "--sh-degree", 0, "--rotate", "20,120,0", "--scale", 3))
        .isCloseTo(still, within(0.1));
    assertThat(loss("turned.spz")).isGreaterThan(35);
    assertThat(
            decibels(
                convert(
                    folder.resolve("turned.spz"),
                    "back.ply",
                    "--sh-degree=0",
                    "--rotate=0,120,0",
                    "--loss",
                    "--cameras",
                    capture)))
        .isCloseTo(
            decibels(
                convert(
                    folder.resolve("turned.spz"),
                    "back.ply",
                    "--sh-degree=0",
                    "--loss",
                    "--cameras",
                    capture)),
            within(0.1));
  }

  @Test
  void aProjectBringsItsCamerasAndALoneFileGetsAnOrbit() {
    Path project = folder.resolve("fitted.stipple");
    assertThat(run("fit", capture, "-o", project, "--recipe=ba-gs", "--steps=2").exit()).isZero();

    assertThat(convert(project, "own.sog", "--only=splats", "--loss").out())
        .contains("of the capture's cameras");
    assertThat(convert(whole, "same.ply", "--loss").out()).contains("100.00 dB", "on an orbit");
    Run blind = convert(whole, "blind.ply", "--loss", "--cameras", whole);
    assertThat(blind.err()).contains("whole.ply", "no camera");
    assertThat(folder.resolve("blind.ply")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "whole.ply,no.sog,--half-harmonics",
    "whole.ply,no.sog,--prune=1",
    "whole.ply,no.stipple,--small",
    "whole.ply,no.stipple,--loss",
    "capture,no.ply,--sh-degree=1",
    "capture,no.ply,--loss"
  })
  void aFlagThatDoesNotApplyIsWrongUsage(String from, String to, String flag) {
    Run run = convert(folder.resolve(from), to, flag);

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(flag.replaceFirst("=.*", ""));
    assertThat(folder.resolve(to)).doesNotExist();
  }
}
