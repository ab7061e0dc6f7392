package org.stipple.formats.project;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Services;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

/**
 * How a plugin's kind of layer or attachment is saved. Formats are services.
 *
 * <p>The saved form is a record, whose components' names are part of the file format. They may be
 * numbers, text, enums, lists, maps, other records, vectors, quaternions, paths, rows, float
 * arrays, pictures, columns, tables and kept files.
 *
 * @param name what the manifest calls it
 * @param version raised when the saved form changes. A part of a later version is kept, and shown
 *     as unavailable
 * @param holds whether it can hold a value. The first format that can is used
 */
public record PartFormat<T, S extends Record>(
    String name,
    int version,
    Class<T> kind,
    Class<S> form,
    Function<T, S> save,
    Function<S, T> restore,
    Predicate<T> holds) {
  public PartFormat(
      String name,
      int version,
      Class<T> kind,
      Class<S> form,
      Function<T, S> save,
      Function<S, T> restore) {
    this(name, version, kind, form, save, restore, _ -> true);
  }

  /**
   * This format, for the values that do not need the next version's {@link Added} components, and
   * then that version.
   */
  public List<PartFormat<?, ?>> andNext(Predicate<T> needsNext) {
    return List.of(
        new PartFormat<>(name, version, kind, form, save, restore, needsNext.negate()),
        new PartFormat<>(name, version + 1, kind, form, save, restore));
  }

  boolean saves(Object value) {
    return kind.isInstance(value) && holds.test(kind.cast(value));
  }

  /** A module's formats. */
  public interface Source {
    List<PartFormat<?, ?>> formats();
  }

  /** For a record that is its own saved form. */
  public static <R extends Record> PartFormat<R, R> plain(String name, int version, Class<R> kind) {
    return new PartFormat<>(name, version, kind, kind, Function.identity(), Function.identity());
  }

  static List<PartFormat<?, ?>> all() {
    return Stream.concat(
            Stream.of(
                plain("points", 1, PointCloud.class),
                new PartFormat<>(
                    "mesh",
                    1,
                    MeshLayer.class,
                    MeshLayer.class,
                    Function.identity(),
                    mesh -> {
                      mesh.parts().forEach(MeshPart::check);
                      return mesh;
                    })),
            Services.all(Source.class).stream().flatMap(source -> source.formats().stream()))
        .toList();
  }
}
