package org.stipple.formats.project;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.scene.Colouring;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Palette;
import org.stipple.scene.Progress;
import org.stipple.scene.Ramp;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import tools.jackson.databind.JsonNode;

/**
 * Writes one project. Columns go to the file as they lie in memory, with no copy and no
 * compression.
 */
final class ProjectWriter {
  /** A fixed time, so that the same project gives the same bytes. */
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final List<PartFormat<?, ?>> formats = PartFormat.all();
  private final Values values = new Values();
  private final IdentityHashMap<Object, Manifest.Entry> stored = new IdentityHashMap<>();
  private final Map<Manifest.Entry, Supplier<Column>> columns = new LinkedHashMap<>();
  private final Set<Note> notes = new LinkedHashSet<>();

  List<Note> write(Project project, Path target, Progress progress) {
    OutputFile.check(target);
    Scene scene = project.scene();
    Column manifest =
        Column.of(
            values.text(
                new Manifest(
                    Project.FORMAT,
                    scene.groups().stream()
                        .map(
                            group ->
                                new Manifest.SavedGroup(
                                    group.name(),
                                    group.transform(),
                                    group.items().stream().map(this::save).toList()))
                        .toList(),
                    scene.lighting(),
                    scene.path(),
                    project.view(),
                    project.active())));
    double total = 1 + columns.keySet().stream().mapToDouble(Manifest.Entry::bytes).sum();
    OutputFile.write(
        target,
        out -> {
          ZipOutputStream zip = new ZipOutputStream(out);
          put(zip, Manifest.NAME, manifest);
          long done = 0;
          for (Map.Entry<Manifest.Entry, Supplier<Column>> entry : columns.entrySet()) {
            progress.advance("Saving", done / total);
            put(zip, entry.getKey().name(), entry.getValue().get());
            done += entry.getKey().bytes();
          }
          put(zip, Manifest.SPARE, manifest);
          zip.close();
        });
    return List.copyOf(notes);
  }

  private static void put(ZipOutputStream zip, String name, Column column) throws IOException {
    CRC32 sum = new CRC32();
    column.write(new CheckedOutputStream(OutputStream.nullOutputStream(), sum));
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize((long) column.size() * column.type().bytes());
    entry.setCrc(sum.getValue());
    entry.setTimeLocal(TIME);
    zip.putNextEntry(entry);
    column.write(zip);
  }

  private Manifest.SavedItem save(Item item) {
    Colouring colouring = item.look().colouring();
    Manifest.State state =
        new Manifest.State(
            item.selected(),
            item.hidden(),
            item.look().style(),
            colouring instanceof Palette palette ? palette : null,
            colouring instanceof Ramp ramp ? ramp : null);
    Layer layer = item.layer();
    return new Manifest.SavedItem(
        item.name(),
        layer instanceof Unavailable kept ? kept.holds : layer.counted(),
        item.visible(),
        item.locked(),
        layer instanceof Unavailable kept ? part(kept.content) : part(formatOf(layer), layer),
        part(Manifest.State.FORMAT, state),
        item.attachments().values().stream()
            .sorted(
                Comparator.comparing(
                    value -> value instanceof Foreign.Attachments ? "" : formatOf(value).name()))
            .flatMap(
                value ->
                    value instanceof Foreign.Attachments kept
                        ? kept.parts().stream().map(this::part)
                        : Stream.of(part(formatOf(value), value)))
            .toList());
  }

  private PartFormat<?, ?> formatOf(Object value) {
    return formats.stream()
        .filter(format -> format.saves(value))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(value.getClass() + " has no saved form"));
  }

  private Manifest.Part part(Foreign kept) {
    return new Manifest.Part(
        kept.part().type(),
        kept.part().version(),
        kept.columns().stream()
            .map(column -> entry(column, column.type(), column.size(), () -> column))
            .toList(),
        kept.part().data());
  }

  private <T> Manifest.Part part(PartFormat<T, ?> format, Object value) {
    List<Manifest.Entry> entries = new ArrayList<>();
    JsonNode data =
        values.tree(
            format.save().apply(format.kind().cast(value)),
            new Values.Sink() {
              @Override
              public int put(Object source, ScalarType type, int rows, Supplier<Column> column) {
                entries.add(entry(source, type, rows, column));
                return entries.size() - 1;
              }

              @Override
              public void warn(Note note) {
                notes.add(note);
              }
            });
    return new Manifest.Part(format.name(), format.version(), entries, data);
  }

  private Manifest.Entry entry(Object source, ScalarType type, int rows, Supplier<Column> column) {
    return stored.computeIfAbsent(
        source,
        _ -> {
          Manifest.Entry entry = new Manifest.Entry("columns/" + columns.size(), type, rows);
          columns.put(entry, column);
          return entry;
        });
  }
}
