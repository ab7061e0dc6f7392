package org.stipple.kernels.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.kernels.contract.Tested;

/** The suite must fail on kernels that have had a bug put into them. */
@Tag("stand-in")
class PlantedBugTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      races     | blur.cuh        | __syncthreads();                  | ;                       | race on shared memory
      races     | collectives.cuh | atomicAdd(to + place, sum)        | to[place] += sum        | race on global memory
      sanitized | project.cuh     | if (row < job.count)              | if (row <= job.count)   | heap-buffer-overflow
      """)
  void theSuiteCatches(String way, String file, String right, String wrong, String report)
      throws IOException, InterruptedException {
    var _ = Tested.device();
    Path kernels = Files.createDirectory(folder.resolve("cuda"));
    try (Stream<Path> sources = Files.list(Path.of("src/main/cuda"))) {
      for (Path source : sources.toList()) {
        Files.copy(source, kernels.resolve(source.getFileName()));
      }
    }
    String text = Files.readString(kernels.resolve(file));
    assertThat(text).contains(right);
    Files.writeString(kernels.resolve(file), text.replaceFirst(Pattern.quote(right), wrong));
    Path library = folder.resolve(way);
    Child built =
        Child.run(
            Map.of(),
            "make",
            "-C",
            "src/test/standin",
            "KERNELS=" + kernels,
            "OUT=" + folder,
            library.resolve("libcuda.so.1"));
    assertThat(built.exit()).as(built.output()).isZero();

    Child suite =
        Child.run(
            Map.of(
                "LD_LIBRARY_PATH",
                library.toString(),
                "LD_PRELOAD",
                way.equals("sanitized")
                    ? Path.of("target/standin/sanitized/libasan.so").toAbsolutePath().toString()
                    : "",
                "ASAN_OPTIONS",
                System.getProperty("stipple.asan")),
            Path.of(System.getProperty("java.home"), "bin/java"),
            "--add-modules=jdk.incubator.vector",
            "--enable-native-access=ALL-UNNAMED",
            "-Dstipple.backend=cuda",
            "-cp",
            Files.readString(Path.of("target/test-classpath")),
            "org.junit.platform.console.ConsoleLauncher",
            "execute",
            "--select-class",
            "org.stipple.kernels.contract.GradientTest");

    assertThat(suite.exit()).isNotZero();
    assertThat(suite.output()).contains(report);
  }
}
