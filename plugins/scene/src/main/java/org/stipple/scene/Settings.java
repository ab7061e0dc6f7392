package org.stipple.scene;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Lists and changes the components of a record that are marked as a {@link Setting}, at any depth.
 */
public final class Settings {
  /**
   * One setting.
   *
   * @param name unique within the whole record, in words: {@code max size} for {@code maxSize}
   * @param heading the description of the record that holds it, or empty at the top
   */
  public record Field(
      String name,
      String heading,
      String help,
      Class<?> type,
      Object value,
      double min,
      double max) {
    /** The name with a capital. */
    public String label() {
      return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    }
  }

  /** Reflection makes them anew for each call, which is slow. */
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private Settings() {}

  public static List<Field> fields(Record settings) {
    return fields(settings, "").toList();
  }

  /**
   * A copy with one setting changed.
   *
   * @throws IllegalArgumentException if there is no such setting, or the value is out of its range
   */
  public static <R extends Record> R with(R settings, String name, Object value) {
    if (fields(settings, "").noneMatch(field -> field.name().equals(name))) {
      throw new IllegalArgumentException("There is no setting named " + name);
    }
    @SuppressWarnings("unchecked") // The copy is made by the same class's constructor.
    R copy = (R) copy(settings, name, value);
    return copy;
  }

  private static Stream<Field> fields(Record settings, String heading) {
    return Arrays.stream(COMPONENTS.get(settings.getClass()))
        .flatMap(
            component -> {
              String help = component.getAnnotation(Setting.class).value();
              Object value = get(settings, component);
              return value instanceof Record part
                  ? fields(part, help)
                  : Stream.of(
                      new Field(
                          words(component),
                          heading,
                          help,
                          component.getType(),
                          value,
                          component.getAnnotation(Setting.class).min(),
                          component.getAnnotation(Setting.class).max()));
            });
  }

  private static Record copy(Record settings, String name, Object value) {
    RecordComponent[] components = COMPONENTS.get(settings.getClass());
    Object[] values =
        Arrays.stream(components)
            .map(
                component -> {
                  Object old = get(settings, component);
                  return old instanceof Record part
                      ? copy(part, name, value)
                      : words(component).equals(name) ? checked(component, value) : old;
                })
            .toArray();
    try {
      return settings
          .getClass()
          .getConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(settings.getClass() + " is not a settings record", e);
    }
  }

  private static Object checked(RecordComponent component, Object value) {
    Setting setting = component.getAnnotation(Setting.class);
    if (value instanceof Number number
        && !(number.doubleValue() >= setting.min() && number.doubleValue() <= setting.max())) {
      String range =
          setting.max() == Double.MAX_VALUE
              ? "at least " + plain(setting.min())
              : "from " + plain(setting.min()) + " to " + plain(setting.max());
      throw new IllegalArgumentException(words(component) + " must be " + range + ", not " + value);
    }
    return value;
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private static String words(RecordComponent component) {
    return component.getName().replaceAll("([A-Z])", " $1").toLowerCase(Locale.ROOT);
  }

  private static Object get(Record settings, RecordComponent component) {
    try {
      return component.getAccessor().invoke(settings);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(settings.getClass() + " is not a settings record", e);
    }
  }
}
