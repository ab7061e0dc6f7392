package org.stipple.gs.commands;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.formats.Formats;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * Jazzer's target for every reader. Any bytes must open, or be refused with a {@link
 * StippleException}, quickly and within the heap that the JVM was given.
 *
 * <p>The bytes go into the file that {@code fuzz.name} names in a scratch folder. That folder
 * starts as a copy of {@code fuzz.template}, if there is one. {@code fuzz.open} is what is then
 * opened, where that is not the file itself.
 */
public final class ReaderFuzzer {
  /** Processor time, which a busy machine does not stretch. Instrumented code is slower. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static Path folder;
  private static Path input;
  private static Path opened;

  private ReaderFuzzer() {}

  public static void fuzzerInitialize() throws IOException {
    folder = Files.createTempDirectory("stipple-fuzz");
    String template = System.getProperty("fuzz.template", "");
    if (!template.isEmpty()) {
      for (Path file : tree(Path.of(template))) {
        Path copy = folder.resolve(Path.of(template).relativize(file));
        if (Files.isDirectory(file)) {
          Files.createDirectories(copy);
        } else {
          Files.write(copy, Files.readAllBytes(file));
        }
      }
    }
    input = folder.resolve(System.getProperty("fuzz.name", "input"));
    Files.createDirectories(input.getParent());
    String open = System.getProperty("fuzz.open", "");
    opened = open.isEmpty() ? input : folder.resolve(open);
  }

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    Files.write(input, bytes);
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    try {
      Formats.read(opened, Progress.NONE);
    } catch (StippleException _) {
      // A refusal is a right answer.
    }
    Duration spent =
        Duration.ofNanos(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    if (spent.compareTo(PATIENCE) > 0) {
      throw new AssertionError(bytes.length + " bytes took " + spent);
    }
  }

  public static void fuzzerTearDown() throws IOException {
    for (Path file : tree(folder).reversed()) {
      Files.delete(file);
    }
  }

  /** Each folder comes before what is in it. */
  private static List<Path> tree(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.sorted(Comparator.naturalOrder()).toList();
    }
  }
}
