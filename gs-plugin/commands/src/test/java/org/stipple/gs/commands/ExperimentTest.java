package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Csv;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.scene.Progress;

class ExperimentTest {
  @TempDir Path folder;
  private Path capture;
  private Path results;

  @BeforeEach
  void writeCapture() {
    capture = folder.resolve("capture");
    results = folder.resolve("results");
    DemoCapture.write(capture, 160, Progress.NONE);
  }

  private Run experiment(String views, String recipes, String seeds, int steps) {
    return Run.run(
        "experiment",
        capture,
        "-o",
        results,
        "--views",
        views,
        "--recipes",
        recipes,
        "--seeds",
        seeds,
        "--steps",
        steps);
  }

  private static Trial trial(String scene, String recipe, long seed, double psnr) {
    return new Trial(scene, 3, recipe, seed, 0, "", 1, psnr, 0, 0, 0, 1, 0);
  }

  @Test
  void itGoesOnWhereItStoppedAndAgreesWithFitAndEval() throws IOException {
    String recipes = "instantsplat,ba-gs --no-kalman --steps 12";
    assertThat(experiment("7", recipes, "0", 10).err()).contains("0 of 2 runs");
    List<String> first = Files.readAllLines(results.resolve("results.csv"));
    Run second = experiment("7,8", recipes, "0,1", 10);
    List<String> all = Files.readAllLines(results.resolve("results.csv"));
    assertThat(second.err()).contains("2 of 8 runs");
    assertThat(all).hasSize(9).containsAll(first);
    assertThat(second.out())
        .contains("mean of 2")
        .isEqualToNormalizingNewlines(Files.readString(results.resolve("table.md")));

    Path splats = folder.resolve("splats.ply");
    Run.run(
        "fit",
        capture,
        "-o",
        splats,
        "--train-views",
        7,
        "--recipe",
        "ba-gs",
        "--no-kalman",
        "--steps",
        12);
    double psnr =
        Run.run("eval", splats, capture, "--train-views", 7, "--align", "--json")
            .json()
            .at("/psnr")
            .asDouble();
    assertThat(first.getLast()).contains(String.format(Locale.ROOT, ",0,12,%.2f,", psnr));
  }

  @Test
  void aRunIsRepeatedWhenItsSettingsOrItsSceneChange() throws IOException {
    experiment("8", "instantsplat", "0", 2);
    assertThat(experiment("8", "instantsplat", "0", 2).err()).contains("1 of 1 runs");
    assertThat(experiment("8", "instantsplat", "0", 3).err()).contains("0 of 1 runs");
    Files.write(
        capture.resolve("images/0.png"), Files.readAllBytes(capture.resolve("images/1.png")));
    assertThat(experiment("8", "instantsplat", "0", 3).err()).contains("0 of 1 runs");
    assertThat(Files.readAllLines(results.resolve("results.csv"))).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "'3,10', default, 1, leaves none",
    "0, default, 2, at least 1",
    "3, 'default,best', 2, best",
    "3, ba-gs --tau 2, 2, tau",
    "3, default --seed 1, 2, --seed"
  })
  void mistakesAreFoundBeforeTheFirstRun(String views, String recipes, int exit, String words) {
    Run run = experiment(views, recipes, "0", 2);
    assertThat(run.exit()).isEqualTo(exit);
    assertThat(run.err()).contains(words);
    assertThat(results).doesNotExist();
  }

  @Test
  void somebodysOwnResultsAreNotReplaced() throws IOException {
    Path file = Files.writeString(Files.createDirectory(results).resolve("results.csv"), "mine");
    assertThat(experiment("8", "instantsplat", "0", 2).err()).contains("choose another folder");
    assertThat(file).hasContent("mine");
  }

  @Test
  void meansWeighEachSplitAlikeAndTakeOnlyThoseThatEveryRecipeHas() {
    List<String> lines =
        TrialTables.markdown(
            List.of(
                trial("a", "x", 0, 10),
                trial("a", "x", 1, 12),
                trial("a", "y", 0, 1),
                trial("b", "x", 0, 21),
                trial("b", "y", 0, 3),
                trial("c", "x", 0, 90)));
    assertThat(lines.reversed().get(1)).contains("mean of 2", "| x ", "16.00");
    assertThat(lines.getLast()).contains("mean of 2", "| y ", "2.00");
  }

  @Test
  void aScenesNameStaysText() throws IOException {
    List<Trial> trials = List.of(trial("=1+2,\"a|<b>\"", "x", 0, -1));
    Csv.write(TrialTables.rows(trials), results);
    assertThat(Files.readAllLines(results).getLast())
        .startsWith("\"'=1+2,\"\"a|<b>\"\"\",3,x,0,1,-1.00,");
    assertThat(TrialTables.markdown(trials).getLast()).contains("a\\|\\<b\\>");
  }
}
