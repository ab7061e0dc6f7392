package org.stipple.formats.las;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Field;
import org.stipple.scene.Column;
import org.stipple.scene.Digits;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;

/**
 * Gives each of a cloud's columns a place in a LAS record: the standard field of its name if that
 * holds its values, else its place in the source's extra bytes, else new extra bytes.
 */
final class LasLayout {
  /** Other programs' names for standard fields, as {@link ColumnNames#key} gives them. */
  private static final Map<String, String> ALIASES =
      Map.of(
          "scananglerank", "scanangle",
          "infrared", "nir",
          "scanchannel", "scannerchannel",
          "returncount", "numberofreturns");

  final PointFormat format;

  /** All but the positions. */
  final List<CloudWriter.Output> outputs = new ArrayList<>();

  private final ByteArrayOutputStream descriptors = new ByteArrayOutputStream();
  private final Map<String, Column> left;
  private final Set<String> taken = ColumnNames.taken(Stream.empty());
  private final List<Note> notes;
  private int bytes;

  LasLayout(PointCloud cloud, Optional<Storage> source, List<Note> notes) throws IOException {
    this.notes = notes;
    left = CloudWriter.attributes(cloud);
    List<Extra> own = source.isPresent() ? Extra.of(source.get()) : List.of();
    List<Extra> kept = own.stream().filter(this::holds).toList();
    Map<String, Column> reserved = new HashMap<>();
    kept.forEach(
        extra -> extra.fields().forEach(f -> reserved.put(f.name(), left.remove(f.name()))));
    format =
        PointFormat.with(
            source.map(storage -> new PointFormat(storage.format()).isExtended()).orElse(true),
            find(PointFormat.TIME).isPresent(),
            cloud.hasColour(),
            find(PointFormat.NIR).isPresent());
    bytes = format.bytes();
    boolean byteColours =
        source.map(Storage::byteColours).orElse(false) && !Digits.hasDeepColour(cloud.table());
    for (Field field : format.fields()) {
      taken.add(field.name());
      int channel = PointCloud.RGB.indexOf(field.name());
      if (channel >= 0) {
        add(
            field,
            byteColours
                ? cloud.table().column(field.name())::get
                : Digits.deepColour(cloud.table(), channel));
      } else if (!PointLayer.XYZ.contains(field.name())) {
        addStandard(field);
      }
    }
    for (Extra extra : kept) {
      addExtra(extra, field -> Objects.requireNonNull(reserved.get(field.name())));
    }
    left.forEach((name, column) -> addExtra(Extra.of(name, column.type(), taken), _ -> column));
    if (descriptors.size() > Vlr.MOST_BYTES) {
      throw new IOException(
          "LAS holds %d further columns, and the cloud has %d; PLY and PCD hold them all"
              .formatted(Extra.MOST, descriptors.size() / Extra.BYTES));
    }
  }

  int recordBytes() {
    return bytes;
  }

  Optional<Vlr> extraBytes() {
    return Optional.of(Vlr.of(Vlr.SPEC, Vlr.EXTRA_BYTES, descriptors.toByteArray()))
        .filter(_ -> descriptors.size() > 0);
  }

  IntToDoubleFunction returnNumbers() {
    return outputs.stream()
        .filter(output -> output.field().name().equals(PointFormat.RETURN))
        .findFirst()
        .orElseThrow()
        .values();
  }

  private boolean holds(Extra extra) {
    return extra.fields().stream()
        .allMatch(field -> left.containsKey(field.name()) && field.holds(left.get(field.name())));
  }

  private Optional<String> find(String standard) {
    return left.containsKey(standard)
        ? Optional.of(standard)
        : left.keySet().stream()
            .filter(
                name -> {
                  String key = ColumnNames.key(name).replaceFirst("^scalar", "");
                  return ALIASES.getOrDefault(key, key).equals(ColumnNames.key(standard));
                })
            .findFirst();
  }

  private void addStandard(Field field) {
    String name = find(field.name()).orElse("");
    Column column = left.remove(name);
    if (column != null && field.holds(column)) {
      add(field, column::get);
      return;
    }
    boolean intensity = column != null && field.name().equals(PointFormat.INTENSITY);
    if (column != null) {
      left.put(ColumnNames.unique(name + "_raw", new HashSet<>(left.keySet())), column);
      notes.add(
          Note.info(
              "LAS's own field cannot hold %s, so it is in the extra bytes as %s_raw%s"
                  .formatted(
                      name, name, intensity ? "; the field has it stretched to 16 bits" : "")));
    }
    if (intensity) {
      add(field, stretched(Objects.requireNonNull(column)));
    } else if (List.of(PointFormat.RETURN, PointFormat.RETURNS).contains(field.name())) {
      add(field, _ -> 1);
    }
  }

  /** From a range of at least 0..1. */
  private static IntToDoubleFunction stretched(Column column) {
    DoubleSummaryStatistics range =
        IntStream.range(0, column.size())
            .mapToDouble(column::get)
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = Math.min(0, range.getMin());
    double factor = 0xffff / (Math.max(1, range.getMax()) - low);
    return row -> factor * (column.get(row) - low);
  }

  private void addExtra(Extra extra, Function<Field, Column> values) {
    descriptors.writeBytes(extra.withoutRange());
    for (Field field : extra.fields()) {
      taken.add(field.name());
      add(field.at(field.name(), bytes), values.apply(field)::get);
      bytes += field.bytes();
    }
  }

  private void add(Field field, IntToDoubleFunction values) {
    outputs.add(new CloudWriter.Output(field, values));
  }
}
