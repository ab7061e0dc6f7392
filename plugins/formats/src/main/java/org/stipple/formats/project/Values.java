package org.stipple.formats.project;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.awt.geom.Point2D;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.joml.Vector4dc;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Turns records into JSON and back, with their bulk data as columns beside it. For one thread. */
final class Values {
  /**
   * Where bulk data goes. The same source is stored once, and its column is made only when it is
   * written.
   */
  interface Sink {
    int put(Object source, ScalarType type, int rows, Supplier<Column> column);

    void warn(Note note);
  }

  private record SavedPicture(int width, int height, int pixels) {}

  private record SavedFile(String name, @Nullable Column bytes) {}

  /**
   * Stands for a column that is damaged. A photo or a working column can be done without, and
   * nothing else.
   */
  static final Column LOST = Column.of(new byte[0]);

  private final SimpleModule module = new SimpleModule();

  /** What has been made of each column, so that what was shared is shared again. */
  private final Map<List<Object>, Object> made = new HashMap<>();

  private final JsonMapper mapper;
  private @Nullable Sink sink;
  private List<Column> columns = List.of();
  private int lost;

  Values() {
    as(Vector3dc.class, double[].class, v -> new double[] {v.x(), v.y(), v.z()}, Vector3d::new);
    as(
        Vector4dc.class,
        double[].class,
        v -> new double[] {v.x(), v.y(), v.z(), v.w()},
        n -> new Vector4d(n[0], n[1], n[2], n[3]));
    as(
        Quaterniondc.class,
        double[].class,
        q -> new double[] {q.w(), q.x(), q.y(), q.z()},
        n -> new Quaterniond(n[1], n[2], n[3], n[0]));
    as(
        Point2D.class,
        double[].class,
        p -> new double[] {p.getX(), p.getY()},
        n -> new Point2D.Double(n[0], n[1]));
    as(Path.class, String.class, Formats::nameOf, Values::path);
    as(Table.class, Table.Parts.class, Table::parts, this::restore);
    as(
        Column.class,
        Integer.class,
        column -> sink().put(column, column.type(), column.size(), () -> column),
        this::column);
    as(
        float[].class,
        Integer.class,
        values -> sink().put(values, ScalarType.FLOAT32, values.length, () -> Column.of(values)),
        index -> made(index, float[].class, Column::toFloats));
    as(
        Rows.class,
        Integer.class,
        rows ->
            sink()
                .put(
                    rows,
                    ScalarType.UINT8,
                    Math.ceilDiv(rows.end(), Byte.SIZE),
                    () -> Column.of(rows.toBytes())),
        index -> made(index, Rows.class, bits -> Rows.ofBytes(bits.toBytes())));
    as(Picture.class, SavedPicture.class, this::save, this::restore);
    as(KeptFile.class, SavedFile.class, this::save, this::restore);
    mapper =
        JsonMapper.builder()
            .addModule(module)
            .changeDefaultVisibility(
                old ->
                    old.withFieldVisibility(JsonAutoDetect.Visibility.ANY)
                        .withGetterVisibility(JsonAutoDetect.Visibility.NONE)
                        .withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .annotationIntrospector(
                AnnotationIntrospector.pair(new Components(), new JacksonAnnotationIntrospector()))
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
  }

  JsonNode tree(Record value, Sink into) {
    sink = into;
    return mapper.valueToTree(value);
  }

  byte[] text(Manifest manifest) {
    return mapper.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest);
  }

  <R> R value(JsonNode tree, Class<R> form, List<Column> beside) {
    columns = beside;
    lost = 0;
    R value = Objects.requireNonNull(mapper.treeToValue(tree, form));
    if (lost > 0) {
      throw new IllegalArgumentException("a column is lost");
    }
    return value;
  }

  private <T> T made(int index, Class<T> kind, Function<Column, T> make) {
    return kind.cast(
        made.computeIfAbsent(List.of(column(index), kind), _ -> make.apply(columns.get(index))));
  }

  private Column column(int index) {
    lost += columns.get(index).equals(LOST) ? 1 : 0;
    return columns.get(index);
  }

  private Table restore(Table.Parts parts) {
    List<Table.Named> kept =
        parts.columns().stream()
            .filter(
                column -> !column.values().equals(LOST) || !parts.working().contains(column.name()))
            .toList();
    lost -= parts.columns().size() - kept.size();
    return new Table.Parts(parts.rows(), kept, parts.ids(), parts.nextId(), parts.working())
        .table();
  }

  private KeptFile restore(SavedFile saved) {
    lost -= LOST.equals(saved.bytes) ? 1 : 0;
    return saved.bytes == null || saved.bytes.size() == 0
        ? KeptFile.missing(path(saved.name))
        : new KeptFile(path(saved.name), saved.bytes);
  }

  private Sink sink() {
    return Objects.requireNonNull(sink);
  }

  private SavedPicture save(Picture picture) {
    int[] rgb = picture.rgb();
    return new SavedPicture(
        picture.width(),
        picture.height(),
        sink()
            .put(
                picture,
                ScalarType.INT32,
                rgb.length,
                () -> Column.of(ScalarType.INT32, rgb.length, i -> rgb[i])));
  }

  private Picture restore(SavedPicture saved) {
    return made(
        saved.pixels,
        Picture.class,
        pixels ->
            new Picture(
                saved.width,
                saved.height,
                IntStream.range(0, pixels.size()).map(pixels::getInt).toArray()));
  }

  /** A file that has gone must not cost the rest of the work. */
  private SavedFile save(KeptFile file) {
    try {
      return new SavedFile(Formats.nameOf(file.path()), file.keep());
    } catch (StippleException e) {
      sink().warn(Note.warning(e.getMessage() + ", so the project is saved without it"));
      return new SavedFile(Formats.nameOf(file.path()), null);
    }
  }

  /**
   * Only a name is saved, for messages. It may be another system's, and nothing is ever read from
   * it.
   */
  private static Path path(String name) {
    try {
      return Path.of(name.replaceAll("[/\\\\]", "_"));
    } catch (InvalidPathException _) {
      return Path.of(name.replaceAll("[^\\w .-]", "_").strip());
    }
  }

  private <T, S> void as(
      Class<T> kind, Class<S> form, Function<T, S> save, Function<S, T> restore) {
    module.addSerializer(
        kind,
        new ValueSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializationContext context) {
            context.writeValue(out, save.apply(value));
          }
        });
    module.addDeserializer(
        kind,
        new ValueDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) {
            return restore.apply(context.readValue(in, form));
          }
        });
  }
}
