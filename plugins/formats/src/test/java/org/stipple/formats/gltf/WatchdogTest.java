package org.stipple.formats.gltf;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class WatchdogTest {
  /** It stands for Drako's loop on damaged normals, which nothing could end after the test. */
  @Test
  void endlessWorkIsGivenUp() {
    Callable<String> endless =
        () -> {
          while (!Thread.currentThread().isInterrupted()) {
            Thread.onSpinWait();
          }
          return "stopped";
        };
    assertThatThrownBy(() -> Watchdog.call(endless, Duration.ofMillis(10)))
        .isInstanceOf(TimeoutException.class);
  }
}
