package org.stipple.formats.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.stipple.formats.Json;
import org.stipple.scene.Column;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads one project, and as much as is intact of one that is damaged. */
final class ProjectReader {
  private final List<PartFormat<?, ?>> formats = PartFormat.all();
  private final Values values = new Values();
  private final List<String> faults = new ArrayList<>();
  private final Path file;
  private final Predicate<Class<?>> kinds;
  private Map<Manifest.Entry, Column> columns = Map.of();

  ProjectReader(Path file, Predicate<Class<?>> kinds) {
    this.file = file;
    this.kinds = kinds;
  }

  Project read(Progress progress) throws IOException {
    Manifest manifest;
    try (Archive archive = new Archive(file)) {
      manifest = manifest(archive);
      if (!archive.isWhole()) {
        faults.add("its end, which is cut off");
      }
      columns =
          archive.columns(
              manifest.groups().stream()
                  .flatMap(this::wanted)
                  .flatMap(Manifest::parts)
                  .flatMap(part -> part.entries().stream())
                  .toList(),
              progress);
    }
    List<Group> groups =
        manifest.groups().stream()
            .map(
                group ->
                    Group.of(
                            group.name(),
                            wanted(group).flatMap(item -> item(group, item).stream()).toList())
                        .withTransform(group.transform()))
            .filter(group -> !group.items().isEmpty())
            .toList();
    Scene scene = new Scene(groups, manifest.lighting(), manifest.path());
    if (!faults.isEmpty()) {
      throw new DamagedProject(file, faults, new Project(scene, manifest.view(), -1));
    }
    return new Project(scene, manifest.view(), manifest.active());
  }

  private Manifest manifest(Archive archive) throws IOException {
    Optional<byte[]> text = archive.text(Manifest.NAME);
    if (text.isEmpty()) {
      faults.add("its manifest, of which it has a copy");
      text = archive.text(Manifest.SPARE);
    }
    try {
      JsonNode tree =
          Json.tree(
              text.orElseThrow(() -> new IOException("not a project, or its manifest is damaged")));
      if (tree.path("format").asLong(0) > Project.FORMAT) {
        throw new IOException(
            "the project has format "
                + tree.path("format")
                + ", and this Stipple reads up to format "
                + Project.FORMAT
                + "; open it with a newer Stipple");
      }
      Manifest manifest = values.value(tree, Manifest.class, List.of());
      // A null that has no place there fails now, and not in the middle of the work.
      Stream.of(manifest.lighting(), manifest.path()).forEach(Objects::requireNonNull);
      manifest
          .groups()
          .forEach(
              group ->
                  Stream.of(group.name(), group.transform().matrix())
                      .forEach(Objects::requireNonNull));
      manifest
          .parts()
          .forEach(
              part ->
                  part.entries()
                      .forEach(
                          entry ->
                              Stream.of(part.type(), entry.name(), entry.type())
                                  .forEach(Objects::requireNonNull)));
      return manifest;
    } catch (RuntimeException e) {
      throw new IOException("the project's manifest is damaged: " + cause(e), e);
    }
  }

  private Stream<Manifest.SavedItem> wanted(Manifest.SavedGroup group) {
    return group.items().stream()
        .filter(
            item ->
                kinds.test(
                    formatOf(item.layer())
                        .<Class<?>>map(PartFormat::kind)
                        .orElse(Unavailable.class)));
  }

  private Optional<Item> item(Manifest.SavedGroup group, Manifest.SavedItem saved) {
    String name =
        "the layer " + (group.items().size() > 1 ? group.name() + ": " : "") + saved.name();
    return attempt(
            name,
            () -> {
              Object content = restore(saved.layer(), name);
              return Item.of(
                      Objects.requireNonNull(saved.name()),
                      content instanceof Foreign kept
                          ? new Unavailable(kept, saved.holds())
                          : (Layer) content)
                  .withVisible(saved.visible())
                  .withLocked(saved.locked());
            })
        .map(
            bare ->
                attach(
                    attempt("the selection of " + name, () -> dress(bare, saved.state()))
                        .orElse(bare),
                    saved.attachments(),
                    name));
  }

  private Item dress(Item item, Manifest.Part part) {
    if (part.version() != Manifest.State.FORMAT.version()) {
      throw new IllegalArgumentException(
          "format " + Project.FORMAT + " has no version " + part.version() + " of it");
    }
    Manifest.State state = values.value(part.data(), Manifest.State.class, columnsOf(part));
    if (!(item.layer() instanceof Unavailable)
        && Math.max(state.selected().end(), state.hidden().end()) > item.layer().count()) {
      throw new IllegalArgumentException("it has rows that the layer lacks");
    }
    return item.withHidden(state.hidden())
        .withSelected(state.selected())
        .withStyle(Objects.requireNonNull(state.style()))
        .withColouring(state.palette() != null ? state.palette() : state.ramp());
  }

  private Item attach(Item bare, List<Manifest.Part> parts, String name) {
    Item item = bare;
    List<Foreign> foreign = new ArrayList<>();
    for (Manifest.Part part : parts) {
      switch (attempt(
              "the " + part.type() + " of " + name,
              () -> (Record) restore(part, "the " + part.type() + " of " + name))
          .orElse(null)) {
        case null -> {}
        case Foreign kept -> foreign.add(kept);
        case Record value -> item = item.withAttachment(value);
      }
    }
    return foreign.isEmpty() ? item : item.withAttachment(new Foreign.Attachments(foreign));
  }

  private Object restore(Manifest.Part part, String name) {
    return formatOf(part)
        .map(format -> restore(format, part, name))
        .orElseGet(() -> new Foreign(part, columnsOf(part)));
  }

  private <S extends Record> Object restore(
      PartFormat<?, S> format, Manifest.Part part, String name) {
    List<Column> found =
        part.entries().stream().map(entry -> columns.getOrDefault(entry, Values.LOST)).toList();
    Object value;
    try {
      value = format.restore().apply(values.value(part.data(), format.form(), found));
    } catch (RuntimeException e) {
      // A lost entry is the cause to name, if there is one.
      var _ = columnsOf(part);
      throw e;
    }
    var _ = attempt("a photo or some training state of " + name, () -> columnsOf(part));
    return value;
  }

  private Optional<PartFormat<?, ?>> formatOf(Manifest.Part part) {
    return formats.stream()
        .filter(format -> format.name().equals(part.type()) && format.version() == part.version())
        .findFirst();
  }

  private List<Column> columnsOf(Manifest.Part part) {
    return part.entries().stream()
        .map(
            entry ->
                Optional.ofNullable(columns.get(entry))
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                "its entry " + entry.name() + " is missing or fails its check")))
        .toList();
  }

  private <T> Optional<T> attempt(String what, Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (RuntimeException e) {
      faults.add(what + " (" + cause(e) + ")");
      return Optional.empty();
    }
  }

  private static String cause(RuntimeException failure) {
    String message =
        failure instanceof JacksonException json
            ? json.getOriginalMessage()
            : failure instanceof NullPointerException ? null : failure.getMessage();
    return message == null
        ? "a value is missing"
        : message.substring(0, Math.min(200, message.length()));
  }
}
