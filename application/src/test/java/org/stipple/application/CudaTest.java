package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.scene.TestNeeds;

/** What the real command says and does with each kind of GPU trouble, as the stand-in plays it. */
class CudaTest {
  @TempDir static Path folder;
  private static Path capture;
  private static Path out;

  @BeforeAll
  static void findTheCapture() {
    TestNeeds.require(
        Files.exists(Installed.STAND_IN.resolve("libcuda.so.1")), "the stand-in is not built");
    capture = TestNeeds.shared("scenes/tnt_family");
    out = folder.resolve("out.ply");
  }

  @AfterEach
  void removeTheOutput() throws IOException {
    Files.deleteIfExists(out);
  }

  /** {@code trouble} is one of the stand-in's settings; with none there is no stand-in. */
  private static Installed.Run run(String trouble, Object... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder builder = Installed.stipple(arguments);
    builder.environment().remove("LD_LIBRARY_PATH");
    builder.environment().put("CUDA_VISIBLE_DEVICES", "");
    if (!trouble.isEmpty()) {
      builder.environment().put("LD_LIBRARY_PATH", Installed.STAND_IN.toString());
      builder.environment().put("STANDIN_" + trouble.split("=", 2)[0], trouble.split("=", 2)[1]);
    }
    return Installed.run(builder);
  }

  private static Installed.Run fit(String trouble, Object... options)
      throws IOException, InterruptedException {
    return run(
        trouble,
        Stream.concat(
                Stream.of("fit", capture, "-o", out, "--recipe", "instantsplat", "--max-size", 48),
                Arrays.stream(options))
            .toArray());
  }

  /** The least fit there is. */
  private static Installed.Run step(String trouble, Object... options)
      throws IOException, InterruptedException {
    return fit(
        trouble,
        Stream.concat(Stream.of("--steps", 1, "--train-views", 2), Arrays.stream(options))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource({
    "'', NVIDIA driver",
    "VERSION=11080, it supports CUDA 11.8",
    "DEVICES=, finds no GPU",
    "DEVICES=61, compute capability 6.1"
  })
  void doctorAndFitGiveTheSameReason(String trouble, String reason)
      throws IOException, InterruptedException {
    assertThat(run(trouble, "doctor", "--json").successfulOutput())
        .containsPattern(
            "\"cuda\":\\{\"available\":false,\"kernels\":true,\"reason\":\"[^\"]*" + reason);

    Installed.Run insisting = fit(trouble, "--backend", "cuda");
    assertThat(insisting.exit()).isEqualTo(1);
    assertThat(insisting.out()).isEmpty();
    assertThat(insisting.err().lines())
        .singleElement()
        .asString()
        .startsWith("stipple: ")
        .contains(reason);
    assertThat(out).doesNotExist();

    assertThat(step(trouble).err()).contains("CUDA is not used.", reason, "on cpu (");
    assertThat(out).exists();
  }

  @Test
  void theFirstGpuThatWorksIsTakenUnlessAnotherIsNamed() throws IOException, InterruptedException {
    String three = "DEVICES=52 86 120";
    assertThat(run(three, "doctor").successfulOutput())
        .contains("cuda    ok   device 0: The GPU (stand-in 0", "device 2: stand-in 2");
    assertThat(step(three).err()).contains("on cuda (stand-in 1").doesNotContain("not used");
    assertThat(step(three, "--device", 2).err()).contains("on cuda (stand-in 2");
    assertThat(fit(three, "--device", 3).err()).contains("no cuda device 3", "2 (stand-in 2");
  }

  @ParameterizedTest
  @CsvSource({"MEMORY=1000000, ran out of memory", "LOSE_AFTER=25, CUDA_ERROR_UNKNOWN"})
  void aGpuThatFailsIsNeverASuccessButTheCpuMayTakeOver(String trouble, String cause)
      throws IOException, InterruptedException {
    Path report = folder.resolve("report.json");

    Installed.Run insisting = fit(trouble, "--steps", 40, "--backend", "cuda");
    assertThat(insisting.exit()).isEqualTo(1);
    assertThat(insisting.err()).contains(cause, "--backend auto").doesNotContain("\tat ");
    assertThat(out).doesNotExist();

    Installed.Run automatic = fit(trouble, "--steps", 40, "--report", report);
    assertThat(automatic.successfulOutput()).contains("after 40 steps");
    assertThat(automatic.err()).contains(cause, "The CPU goes on from step");
    assertThat(report).content().contains(cause).containsPattern("\"backend\" ?: ?\"cpu\"");
  }

  @Test
  void aRunGoesOnFromOneBackEndToTheOtherAndBack() throws IOException, InterruptedException {
    Path project = folder.resolve("run.stipple");
    Path report = folder.resolve("report.json");
    Path first =
        Installed.CHECKOUT.resolve("gs-plugin/commands/src/test/resources/format-1.stipple");

    assertThat(
            run(
                    "DEVICES=86",
                    "fit",
                    "--resume",
                    first,
                    "-o",
                    project,
                    "--backend",
                    "cuda",
                    "--stop-at",
                    30)
                .err())
        .contains("on cuda");
    run("", "fit", "--resume", project, "-o", out, "--report", report).successfulOutput();

    // That of the same run on the CPU alone.
    assertThat(
            Double.parseDouble(
                Files.readString(report).replaceFirst("(?s).*\"loss\" : ([\\d.]+).*", "$1")))
        .isCloseTo(0.3854, withinPercentage(1));
  }
}
