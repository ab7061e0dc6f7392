package org.stipple.gs.commands;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.joml.Vector3d;
import org.stipple.cli.Terminal;
import org.stipple.formats.FileErrors;
import org.stipple.formats.project.Project;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

/**
 * Times saving and opening a project of one large layer, beside a flushed copy of the file, and
 * checks that it comes back whole.
 */
final class ProjectBench {
  static final int USUAL_SPLATS = 4_300_000;

  /** No layer has more, so that a large project has several. */
  private static final int LAYER_SPLATS = 10_000_000;

  /** The first has the loading of classes, and the first touch of the heap. */
  private static final int ROUNDS = 4;

  private ProjectBench() {}

  static void run(int splats, Terminal terminal) {
    FileErrors.naming(
        Path.of(System.getProperty("java.io.tmpdir")),
        () -> {
          Path file = Files.createTempFile("stipple-bench", "." + Project.EXTENSION);
          Path copy = file.resolveSibling(file.getFileName() + ".copy");
          try {
            for (int round = 0; round < (splats > LAYER_SPLATS ? 1 : ROUNDS); round++) {
              measure(splats, file, copy, terminal);
            }
          } finally {
            Files.deleteIfExists(file);
            Files.deleteIfExists(copy);
          }
          return file;
        });
  }

  private static void measure(int splats, Path file, Path copy, Terminal terminal)
      throws IOException {
    Files.deleteIfExists(file);
    long sum = save(splats, file, terminal);
    long start = System.nanoTime();
    try (FileChannel channel = FileChannel.open(Files.copy(file, copy), StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    row(terminal, "copy and flush, s", (System.nanoTime() - start) / 1e9);
    Files.delete(copy);
    start = System.nanoTime();
    Scene opened = Project.read(file, Progress.NONE).scene();
    row(terminal, "open, s", (System.nanoTime() - start) / 1e9);
    if (sum(opened) != sum) {
      throw new StippleException(file, "the project did not come back whole");
    }
    terminal.print("  %,d bytes came back whole", Files.size(file));
  }

  private static long save(int splats, Path file, Terminal terminal) throws IOException {
    Scene scene =
        new Scene(
            IntStream.range(0, Math.ceilDiv(splats, LAYER_SPLATS))
                .mapToObj(
                    k ->
                        Group.of(
                            "",
                            List.of(
                                Item.of(
                                    "",
                                    layer(Math.min(LAYER_SPLATS, splats - k * LAYER_SPLATS), k)))))
                .toList());
    terminal.print("project of %,d splats of degree 3", splats);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long allocated = threads.getTotalThreadAllocatedBytes();
    long start = System.nanoTime();
    var _ = Project.of(scene).write(file, Progress.NONE);
    row(terminal, "save, s", (System.nanoTime() - start) / 1e9);
    row(
        terminal,
        "allocated by it, % of the file",
        100.0 * (threads.getTotalThreadAllocatedBytes() - allocated) / Files.size(file));
    return sum(scene);
  }

  private static SplatLayer layer(int rows, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Table table = Table.ofRows(rows);
    for (String name : SplatLayer.columnNames(3)) {
      table = table.with(name, Column.of(ScalarType.FLOAT32, rows, _ -> random.nextFloat()));
    }
    return new SplatLayer(table, new Vector3d());
  }

  private static long sum(Scene scene) throws IOException {
    CRC32 sum = new CRC32();
    for (Column column :
        scene.items().flatMap(item -> item.points().table().columns().values().stream()).toList()) {
      column.write(new CheckedOutputStream(OutputStream.nullOutputStream(), sum));
    }
    return sum.getValue();
  }

  private static void row(Terminal terminal, String label, double value) {
    terminal.print("  %-34s %9.2f", label, value);
  }
}
