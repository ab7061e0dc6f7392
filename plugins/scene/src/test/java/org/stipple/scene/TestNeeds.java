package org.stipple.scene;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/**
 * What a test needs from its machine. A test without it is skipped, except in CI, where it fails.
 */
public final class TestNeeds {
  private TestNeeds() {}

  public static void require(boolean present, String reason) {
    if (!present && Boolean.parseBoolean(System.getenv("CI"))) {
      throw new AssertionError("CI must run this test, but " + reason);
    }
    Assumptions.assumeTrue(present, reason);
  }

  /** A file or folder of the real data that lies beside the checkout. */
  public static Path shared(String relative) {
    Path path = Path.of(System.getProperty("stipple.shared"), relative).normalize();
    require(Files.exists(path), path + " is absent");
    return path;
  }
}
