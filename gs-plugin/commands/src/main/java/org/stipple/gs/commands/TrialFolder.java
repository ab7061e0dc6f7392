package org.stipple.gs.commands;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.formats.Csv;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.OutputFile;
import org.stipple.scene.StippleException;

/**
 * An experiment's folder: a file for each finished run, and the tables that are made from them all.
 */
record TrialFolder(Path folder) {
  private static final String CSV = "results.csv";
  private static final String TABLE = "table.md";

  /** Fails if the folder cannot be written, or if the tables would replace somebody's files. */
  void check() {
    for (Path file : List.of(folder.resolve(CSV), folder.resolve(TABLE))) {
      OutputFile.check(file);
      if (Files.exists(file) && !Files.isDirectory(runs())) {
        throw new StippleException(
            file, "is there already, and is not an experiment's; choose another folder");
      }
    }
  }

  boolean has(Cell cell, boolean withSplats) {
    return Files.exists(fileOf(cell))
        && Json.read(fileOf(cell), Trial.class).setup().equals(cell.setup())
        && (!withSplats || Files.exists(splatsOf(cell)));
  }

  void add(Cell cell, Trial trial) {
    Json.write(trial, fileOf(cell));
  }

  Path splatsOf(Cell cell) {
    return runs().resolve(cell.key() + ".ply");
  }

  /** Returns the Markdown table's lines. */
  List<String> writeTables() {
    List<Trial> trials = trials();
    List<String> lines = TrialTables.markdown(trials);
    Csv.write(TrialTables.rows(trials), folder.resolve(CSV));
    OutputFile.write(
        folder.resolve(TABLE),
        out -> out.write((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8)));
    return lines;
  }

  List<Trial> trials() {
    if (!Files.isDirectory(runs())) {
      return List.of();
    }
    return FileErrors.naming(
        runs(),
        () -> {
          try (Stream<Path> files = Files.list(runs())) {
            return files
                .filter(file -> Formats.nameOf(file).matches("[-\\p{XDigit}]{36}\\.json"))
                .map(file -> Json.read(file, Trial.class))
                .sorted(
                    Comparator.comparing(Trial::scene)
                        .thenComparingInt(Trial::views)
                        .thenComparingInt(Trial::order)
                        .thenComparing(Trial::recipe))
                .toList();
          }
        });
  }

  private Path fileOf(Cell cell) {
    return runs().resolve(cell.key() + ".json");
  }

  private Path runs() {
    return folder.resolve("runs");
  }
}
