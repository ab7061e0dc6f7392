package org.stipple.kernels.cuda;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** A finished process. */
record Child(int exit, String output) {
  static Child run(Map<String, String> environment, Object... words)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList())
            .redirectErrorStream(true);
    builder.environment().putAll(environment);
    Process process = builder.start();
    String output = process.inputReader().lines().collect(Collectors.joining("\n"));
    return new Child(process.waitFor(), output);
  }
}
