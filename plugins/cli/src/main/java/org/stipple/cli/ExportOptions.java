package org.stipple.cli;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Export;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Reducer;
import org.stipple.formats.SceneWriter;
import org.stipple.formats.Writers;
import org.stipple.scene.Layer;
import org.stipple.scene.Services;
import org.stipple.scene.Settings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags that say how a layer is written: those of every installed format and reducer. */
final class ExportOptions {
  @Option(names = "--loss", description = "Draw the input and the file, and give the PSNR, in dB.")
  boolean loss;

  @Option(
      names = "--cameras",
      paramLabel = "CAPTURE",
      description =
          "Its cameras, to measure from or for --view. Default: the input's own, or else an orbit.")
  @Nullable Path cameras;

  /** The settings that have a flag. Formats may share one. */
  private final Set<String> names = new HashSet<>(Set.of("cameras"));

  void describe(CommandSpec spec) {
    Services.all(Reducer.class)
        .forEach(each -> SettingsOptions.add(spec, each.settings(), names::add));
    Services.all(LayerWriter.class).stream()
        .flatMap(writer -> writer.settings().stream())
        .forEach(settings -> SettingsOptions.add(spec, settings, names::add));
    Services.all(SceneWriter.class).stream()
        .flatMap(writer -> writer.settings().stream())
        .forEach(settings -> SettingsOptions.add(spec, settings, names::add));
  }

  /** The settings for a kind of layer in a file. A flag that they lack is wrong usage. */
  Export.Options options(CommandSpec spec, Layer layer, Path output) {
    LayerWriter writer = Writers.writerOf(layer.getClass(), output);
    Export.Options defaults = Export.Options.of(writer, layer.getClass());
    refuseAllBut(
        spec,
        Settings.fields(defaults),
        Reducer.of(layer.getClass()).isPresent(),
        layer.kind() + " in a ." + writer.extension());
    return SettingsOptions.apply(spec, defaults);
  }

  /** The settings for an output that holds a whole scene, if it has any. */
  Optional<Record> settings(CommandSpec spec, Optional<SceneWriter> writer, Path output) {
    Optional<Record> defaults = writer.flatMap(SceneWriter::settings);
    refuseAllBut(spec, defaults.map(Settings::fields).orElse(List.of()), false, output.toString());
    return defaults.map(settings -> SettingsOptions.apply(spec, settings));
  }

  private void refuseAllBut(
      CommandSpec spec, List<Settings.Field> known, boolean measures, String what) {
    List<String> wrong =
        !measures && loss
            ? List.of("--loss")
            : names.stream()
                .filter(name -> known.stream().noneMatch(field -> field.name().equals(name)))
                .filter(name -> !(measures && name.equals("cameras")))
                .map(SettingsOptions::flag)
                .filter(spec.commandLine().getParseResult()::hasMatchedOption)
                .sorted()
                .toList();
    if (!wrong.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), wrong.getFirst() + " does not apply to " + what);
    }
  }
}
