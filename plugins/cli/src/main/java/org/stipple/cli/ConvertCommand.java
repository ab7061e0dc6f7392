package org.stipple.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Export;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.formats.SceneWriter;
import org.stipple.formats.Writers;
import org.stipple.formats.project.DamagedProject;
import org.stipple.formats.project.Project;
import org.stipple.formats.project.Unavailable;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.Orbit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
      arity = "1..*",
      paramLabel = "FILE",
      description = "What to read, and last the file to write. A .stipple keeps each as a layer.")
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

  @Option(
      names = "--only",
      paramLabel = "KIND",
      description = "Write only the points, the splats or the mesh, where there are several kinds.")
  @Nullable String only;

  @Option(names = "--salvage", description = "Take the intact layers of a damaged project.")
  boolean salvage;

  @Mixin InputOptions reading = new InputOptions();

  @Mixin final ExportOptions writing = new ExportOptions();

  private @Nullable Orbit view;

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
  public void describe(CommandSpec spec) {
    writing.describe(spec);
  }

  @Override
  public void run(Terminal terminal) {
    if (!(scale >= 1e-9 && scale <= 1e9)) {
      throw new ParameterException(
          spec.commandLine(), "--scale must be from 1e-9 to 1e9, not " + scale);
    }
    // An arity of 2 would refuse options between the first file and the second.
    if (files.size() < 2) {
      throw new ParameterException(
          spec.commandLine(), "Give what to read, and last the file to write.");
    }
    Path output = files.getLast();
    List<Path> inputs = files.subList(0, files.size() - 1);
    OutputFile.checkApart(output, inputs.stream());
    Optional<SceneWriter> whole = Writers.ofScene(output);
    if (whole.isEmpty()) {
      OutputFile.check(output);
    }
    boolean oneLayer = whole.isEmpty() && !Project.isNamed(output);
    Optional<Record> settings = oneLayer ? Optional.empty() : writing.settings(spec, whole, output);
    Similarity map = new Similarity(scale, Similarity.turn(rotate), translate);
    Scene scene = Scene.EMPTY;
    for (Path input : inputs) {
      Scene read = moved(read(input, terminal), map, Project.is(input));
      scene =
          scene.groups().isEmpty()
              ? read
              : scene.withGroups(
                  Stream.concat(scene.groups().stream(), read.groups().stream()).toList());
      if (oneLayer) {
        var _ = writing.options(spec, content(scene, input).getFirst().layer(), output);
      }
    }
    if (whole.isPresent()) {
      Similarity move =
          scene.groups().isEmpty() ? map : inWorld(map, scene.groups().getFirst().transform());
      SceneWriter writer =
          settings.map(chosen -> whole.get().with(chosen, move)).orElse(whole.get());
      Scene kept =
          scene.map(
              item ->
                  item.withVisible(
                      item.visible() && (item.layer() instanceof CameraLayer || isChosen(item))));
      terminal.say(writer.write(kept, map.isIdentity() ? view : null, output, terminal));
      terminal.print("%s: %s", output, sized(Export.bytesOf(output)));
    } else if (Project.isNamed(output)) {
      terminal.say(new Project(scene, map.isIdentity() ? view : null, -1).write(output, terminal));
      terminal.print(
          "%s: %,d layers, %s", output, scene.items().count(), sized(Export.bytesOf(output)));
    } else {
      export(scene, map, output, terminal);
    }
  }

  private void export(Scene scene, Similarity map, Path output, Terminal terminal) {
    List<Item> items = content(scene, output);
    Item first = items.getFirst();
    Scene merged = Edits.merge(scene, items);
    Path capture = writing.cameras;
    Export export =
        new Export(
            merged.place(merged.item(first.id()).orElseThrow()),
            capture == null
                ? Export.camerasOf(scene, items)
                : cameras(capture, map, scene.groupOf(first).transform(), terminal));
    if (capture != null && !export.hasCameras()) {
      throw new StippleException(
          capture, "it has no camera with the " + first.layer().kind() + " in view");
    }
    Export.Result result =
        export.write(
            Writers.writerOf(first.layer().getClass(), output),
            writing.options(spec, first.layer(), output),
            output,
            writing.loss,
            terminal);
    terminal.say(result.notes());
    terminal.print("%s: %s, %s", output, result.counted(), sized(result.bytes()));
    result.loss().ifPresent(loss -> terminal.print("%s", loss.sentence()));
  }

  /** A capture's cameras, moved as the first input was, which has ended up with this transform. */
  private List<Camera> cameras(Path capture, Similarity map, Similarity placed, Terminal terminal) {
    Scene scene = reading.read(capture, terminal).scene();
    return Export.camerasOf(moved(scene, inWorld(map, placed), true), scene.items().toList());
  }

  /** How the first input, which has ended up with this transform, has moved in the world. */
  private Similarity inWorld(Similarity map, Similarity placed) {
    return Project.is(files.getFirst()) ? map : map.inverse().then(placed).inverse().then(placed);
  }

  private boolean isChosen(Item item) {
    return only == null || item.layer().kind().equals(only);
  }

  private static String sized(long bytes) {
    return Export.size(bytes)
        + (bytes < 1000 ? "" : String.format(Locale.ROOT, " (%,d bytes)", bytes));
  }

  /** A project moves in its world. A file moves in its own axes, before they become the world's. */
  private static Scene moved(Scene scene, Similarity map, boolean project) {
    return map.isIdentity()
        ? scene
        : scene
            .withPath(scene.path().mapped(map))
            .withGroups(
                scene.groups().stream()
                    .map(
                        group ->
                            group.withTransform(
                                project
                                    ? group.transform().then(map)
                                    : map.then(group.transform())))
                    .toList());
  }

  private Scene read(Path input, Terminal terminal) {
    if (!Project.is(input)) {
      return reading.read(input, terminal).scene();
    }
    Project project;
    try {
      project = Project.read(input, terminal);
    } catch (DamagedProject damaged) {
      if (!salvage || damaged.intact().scene().groups().isEmpty()) {
        throw damaged;
      }
      terminal.say(List.of(Note.warning(damaged.damage())));
      project = damaged.intact();
    }
    view = view == null ? project.view() : view;
    return project.scene();
  }

  /** What goes into a file of one layer. */
  private List<Item> content(Scene scene, Path blamed) {
    List<Item> items =
        scene
            .items()
            .filter(
                item -> item.visible() && !(item.layer() instanceof CameraLayer) && isChosen(item))
            .toList();
    List<String> kinds = items.stream().map(item -> item.layer().kind()).distinct().toList();
    if (items.stream().anyMatch(item -> item.layer() instanceof Unavailable)) {
      throw new StippleException(
          blamed, "it has a layer that needs a plugin which is missing or too old");
    }
    if (kinds.size() != 1) {
      throw new StippleException(
          blamed,
          kinds.isEmpty()
              ? "it shows no " + Objects.requireNonNullElse(only, "points, splats or mesh")
              : "only a .stipple can hold both "
                  + kinds.get(0)
                  + " and "
                  + kinds.get(1)
                  + "; choose one with --only");
    }
    return items;
  }
}
