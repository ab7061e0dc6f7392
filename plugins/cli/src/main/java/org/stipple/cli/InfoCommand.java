package org.stipple.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Imported;
import org.stipple.formats.project.Project;
import org.stipple.scene.Bounds;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stipple info}. */
@Command(name = "info", description = "Say what a file or a capture holds.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InfoCommand implements Subcommand {
  @Parameters(paramLabel = "PATH", description = "A file, a project, or a capture's folder.")
  Path path;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Mixin InputOptions reading = new InputOptions();

  @Override
  public void run(Terminal terminal) {
    Imported imported = reading.read(path, terminal);
    // A file's transform only stands it up, while a project's are part of what it holds.
    boolean project = Project.is(path);
    List<Map<String, @Nullable Object>> layers =
        imported.scene().groups().stream()
            .map(group -> project ? group.baked() : group)
            .flatMap(group -> describe(group).stream())
            .toList();
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("layers", layers);
      result.put("warnings", imported.warnings());
      terminal.printJson(result);
    } else {
      layers.forEach(layer -> layer.forEach((key, value) -> print(terminal, key, value)));
    }
  }

  /** Cameras and the cloud in their group are one capture. */
  private static List<Map<String, @Nullable Object>> describe(Group group) {
    Optional<Item> cameras = group.first(CameraLayer.class);
    List<Map<String, @Nullable Object>> layers = new ArrayList<>();
    for (Item item : group.items()) {
      Layer layer = item.layer();
      if (layer instanceof CameraLayer && group.first(PointCloud.class).isPresent()) {
        continue;
      }
      Optional<Layer> seenBy = cameras.filter(_ -> layer instanceof PointCloud).map(Item::layer);
      Optional<Bounds> bounds = layer.bounds();
      Map<String, @Nullable Object> facts = new LinkedHashMap<>();
      facts.put("name", seenBy.isPresent() ? group.name() : item.name());
      facts.put("kind", seenBy.orElse(layer).kind());
      facts.put("count", layer.count());
      facts.put("min", bounds.map(box -> numbers(box.min())).orElse(null));
      facts.put("max", bounds.map(box -> numbers(box.max())).orElse(null));
      facts.putAll(layer.details());
      seenBy.ifPresent(views -> facts.putAll(views.details()));
      layers.add(facts);
    }
    return layers;
  }

  private static List<Double> numbers(Vector3dc point) {
    return List.of(point.x(), point.y(), point.z());
  }

  private static void print(Terminal terminal, String key, @Nullable Object value) {
    if (value instanceof List<?> list
        && list.stream().allMatch(Double.class::isInstance)
        && !list.isEmpty()) {
      terminal.print(
          "%-9s %s",
          key,
          list.stream()
              .map(number -> String.format(Locale.ROOT, "%.10g", (Double) number))
              .collect(Collectors.joining("  ")));
    } else if (value instanceof List<?> list) {
      terminal.print("%-9s %d", key, list.size());
      list.forEach(element -> terminal.print("  %s", element));
    } else if (value != null) {
      terminal.print("%-9s %s", key, value);
    }
  }
}
