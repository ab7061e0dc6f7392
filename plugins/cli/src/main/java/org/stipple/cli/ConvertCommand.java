package org.stipple.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.OutputFile;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Edits;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stipple convert}. */
@Command(
    name = "convert",
    description = "Join files of one kind, scale, turn and move them, and write the result.",
    customSynopsis = "stipple convert [OPTIONS] IN... OUT")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ConvertCommand implements Subcommand {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "2..*",
      paramLabel = "FILE",
      description = "Points, splats or meshes, and last the file to write.")
  List<Path> files;

  @Option(
      names = "--scale",
      paramLabel = "S",
      description = "First, a factor on the size, about the origin.")
  double scale = 1;

  @Option(
      names = "--rotate",
      paramLabel = "X,Y,Z",
      converter = Triple.class,
      description = "Then right-handed degrees about the file's x, its y and its z axis.")
  Vector3dc rotate = new Vector3d();

  @Option(
      names = "--translate",
      paramLabel = "X,Y,Z",
      converter = Triple.class,
      description = "Then a move.")
  Vector3dc translate = new Vector3d();

  /** Reads three numbers. */
  static final class Triple implements CommandLine.ITypeConverter<Vector3dc> {
    @Override
    public Vector3dc convert(String text) {
      String number = "\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*";
      return Optional.of(text)
          .filter(_ -> text.matches(String.join(",", number, number, number)))
          .map(
              _ ->
                  new Vector3d(
                      Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray()))
          .filter(vector -> vector.length() < 1e15)
          .orElseThrow(
              () ->
                  new CommandLine.TypeConversionException(
                      "give three numbers under 1e15, as in 0,90,0, and not '" + text + "'"));
    }
  }

  @Override
  public void run(Terminal terminal) {
    if (!(scale >= 1e-9 && scale <= 1e9)) {
      throw new ParameterException(
          spec.commandLine(), "--scale must be from 1e-9 to 1e9, not " + scale);
    }
    Path output = files.getLast();
    List<Path> inputs = files.subList(0, files.size() - 1);
    OutputFile.checkApart(output, inputs.stream());
    OutputFile.check(output);
    List<Item> items = new ArrayList<>();
    for (Path input : inputs) {
      Imported imported = Formats.read(input, terminal);
      terminal.say(imported.notes());
      imported.group().items().stream()
          .filter(item -> !(item.layer() instanceof CameraLayer))
          .forEach(items::add);
      List<String> kinds = items.stream().map(item -> item.layer().kind()).distinct().toList();
      if (kinds.size() != 1) {
        throw new StippleException(
            input,
            kinds.isEmpty()
                ? "it holds only cameras"
                : "one file cannot hold both " + kinds.get(0) + " and " + kinds.get(1));
      }
      Formats.checkWritable(items.getFirst().layer().getClass(), output);
    }
    Scene scene =
        Edits.moveGroup(
            Edits.merge(new Scene(List.of(Group.of("", items))), items),
            items.getFirst(),
            new Similarity(scale, Similarity.turn(rotate), translate));
    Layer result = scene.visible().getFirst().baked();
    terminal.say(Formats.write(result, output, terminal));
    terminal.print("%s: %s", output, result.counted());
  }
}
