package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.scene.TestNeeds;

/** The assembled application, and the stipple command that runs it. */
final class Installed {
  static final Path CHECKOUT = Path.of(System.getProperty("stipple.checkout"));
  static final Path HOME = CHECKOUT.resolve("application/target/stipple");

  static final Path STAND_IN = CHECKOUT.resolve("kernels/cuda/target/standin/plain");

  /** A finished process. */
  record Run(int exit, String out, String err) {
    String successfulOutput() {
      assertThat(exit).as(err).isZero();
      return out;
    }
  }

  private Installed() {}

  static List<Path> jars(String folder) throws IOException {
    try (Stream<Path> files = Files.list(HOME.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".jar")).toList();
    }
  }

  /** The command, with no display. */
  static ProcessBuilder command(Object... words) {
    ProcessBuilder builder = new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList());
    builder.environment().remove("DISPLAY");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return builder;
  }

  static ProcessBuilder stipple(Object... arguments) {
    TestNeeds.require(
        !System.getProperty("os.name").startsWith("Windows"),
        "the stipple command is a shell script");
    return command(
        Stream.concat(Stream.of(CHECKOUT.resolve("stipple")), Arrays.stream(arguments)).toArray());
  }

  static Run run(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    CompletableFuture<String> err =
        CompletableFuture.supplyAsync(
            // How many lines of progress there are depends on the machine's speed.
            () ->
                process
                    .errorReader()
                    .lines()
                    .filter(line -> !line.matches("\\[[#-]+\\].*"))
                    .collect(Collectors.joining("\n")));
    String out = process.inputReader().lines().collect(Collectors.joining("\n"));
    return new Run(process.waitFor(), out, err.join());
  }
}
