package org.stipple.gs.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.stipple.cli.Subcommand;
import org.stipple.cli.Terminal;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.Writers;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.Split;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Device;
import org.stipple.scene.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple experiment}. */
@Command(
    name = "experiment",
    description =
        "Fit and score every scene, view count, recipe and seed. Stop it at any time: the same command goes on.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ExperimentCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "CAPTURE",
      description = "Whole captures, which are split as by --train-views.")
  List<Path> scenes;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "Gets results.csv, table.md and runs/.")
  Path output;

  @Option(
      names = "--views",
      split = ",",
      paramLabel = "N",
      defaultValue = "3,6,12,18",
      converter = Inputs.ViewCount.class,
      description = "Numbers of training photos. Default: ${DEFAULT-VALUE}.")
  List<Integer> views;

  @Option(
      names = "--recipes",
      split = ",",
      paramLabel = "RECIPE",
      defaultValue = "instantsplat,ba-gs,default",
      description =
          "Each may have flags of its own, as in 'ba-gs --no-kalman'. Default: ${DEFAULT-VALUE}.")
  List<String> recipes;

  @Option(
      names = "--seeds",
      split = ",",
      paramLabel = "N",
      defaultValue = "0",
      description = "Default: 0.")
  List<Long> seeds;

  @Option(names = "--keep-splats", description = "Write each run's splats beside its figures.")
  boolean keepSplats;

  @Mixin BackendOption where;
  @Spec CommandSpec spec;

  @Override
  public void describe(CommandSpec command) {
    Variant.describe(command);
  }

  @Override
  public void run(Terminal terminal) {
    List<Cell> cells = cells();
    TrialFolder folder = new TrialFolder(output);
    folder.check();
    for (Path scene : scenes) {
      List<Note> notes = new ArrayList<>();
      Split.heldOut(CaptureReader.views(scene, notes), Collections.max(views));
      terminal.say(notes);
    }
    int order = folder.trials().stream().mapToInt(Trial::order).max().orElse(0);
    List<Cell> left = cells.stream().filter(cell -> !folder.has(cell, keepSplats)).toList();
    terminal.say((cells.size() - left.size()) + " of " + cells.size() + " runs are done already.");
    for (int k = 0; k < left.size(); k++) {
      Cell cell = left.get(k);
      terminal.say("Run " + (k + 1) + " of " + left.size() + ": " + cell);
      folder.add(cell, cell.run(++order, terminal, splats -> keep(splats, folder.splatsOf(cell))));
      folder.writeTables();
    }
    folder.writeTables().forEach(line -> terminal.print("%s", line));
  }

  /** Splats from an earlier setup must not pass for this run's. */
  private void keep(SplatLayer splats, Path file) {
    if (keepSplats) {
      Writers.write(splats, file, Progress.NONE);
    } else {
      FileErrors.naming(file, () -> Files.deleteIfExists(file));
    }
  }

  private List<Cell> cells() {
    List<Variant> variants = recipes.stream().map(Variant::parse).toList();
    if (variants.isEmpty() || views.isEmpty() || seeds.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "--views, --recipes and --seeds each need a value");
    }
    Device device = where.device();
    Set<Cell> cells = new LinkedHashSet<>();
    for (long seed : seeds) {
      for (Path scene : scenes) {
        for (int count : views) {
          variants.forEach(
              variant ->
                  cells.add(
                      new Cell(
                          scene,
                          count,
                          variant.toString(),
                          variant.settings(spec, count, seed),
                          device)));
        }
      }
    }
    return List.copyOf(cells);
  }
}
