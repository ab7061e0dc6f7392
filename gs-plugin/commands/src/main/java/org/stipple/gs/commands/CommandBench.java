package org.stipple.gs.commands;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Stipple;
import org.stipple.cli.Terminal;
import org.stipple.formats.Drafts;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Writers;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;

/**
 * Times whole commands on generated files, each in a JVM of its own that starts as this one did.
 */
final class CommandBench {
  private static final int SMALL = 10_000;

  /** The large cloud has this many times the points. */
  private static final int LARGER = 10;

  private static final List<String> COMMANDS =
      List.of(
          "info small.ply",
          "info large.ply",
          "subsample large.ply -o out.ply --spacing 0.02",
          "outliers cloud.ply -o out.ply",
          "normals cloud.ply -o out.ply",
          "align moved.ply cloud.ply -o out.ply",
          "convert splats.ply out.compressed.ply",
          "convert splats.ply out.spz");

  private CommandBench() {}

  /** Without a folder to keep the files in, they are deleted. */
  static void run(int count, @Nullable Path kept, Terminal terminal) {
    if (count > Integer.MAX_VALUE / LARGER) {
      throw new StippleException("--points is too large: one cloud has ten times as many.");
    }
    FileErrors.naming(
        kept != null ? kept : Path.of(System.getProperty("java.io.tmpdir")),
        () -> {
          Path folder = kept != null ? Files.createDirectory(kept) : Drafts.scratch();
          generate(count, folder, terminal);
          terminal.print(
              "commands, each a whole process: %,d points or splats, and %,d in large.ply",
              count, LARGER * count);
          for (String command : COMMANDS) {
            terminal.print("  %-46s %6.2f s", command, seconds(command, folder));
          }
          return folder;
        });
  }

  private static void generate(int count, Path folder, Terminal terminal) {
    Similarity astray =
        new Similarity(1, Similarity.turn(new Vector3d(0, 0, 4)), new Vector3d(0.2, -0.1, 0.1));
    Map.<String, Supplier<Layer>>of(
            "small.ply", () -> Landscape.cloud(SMALL, 1),
            "cloud.ply", () -> Landscape.cloud(count, 1),
            "large.ply", () -> Landscape.cloud(LARGER * count, 1),
            "moved.ply", () -> new PointCloud(astray.apply(Landscape.cloud(count, 2).table())),
            "splats.ply", () -> Landscape.splats(count, 1))
        .forEach(
            (name, layer) ->
                terminal.say(Writers.write(layer.get(), folder.resolve(name), terminal)));
  }

  private static double seconds(String command, Path folder) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(ProcessHandle.current().info().command().orElseThrow());
    words.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Stipple.class.getName()));
    Arrays.stream(command.split(" ", -1))
        .map(word -> word.matches("[a-z]+\\..*") ? folder.resolve(word).toString() : word)
        .forEach(words::add);
    long start = System.nanoTime();
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), System.err.charset());
    if (process.onExit().join().exitValue() != 0) {
      throw new StippleException("stipple " + command + " failed: " + said.strip());
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
