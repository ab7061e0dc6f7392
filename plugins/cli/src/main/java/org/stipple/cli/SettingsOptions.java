package org.stipple.cli;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.stipple.scene.Settings;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Flags for a settings record: {@code --max-size} for {@code maxSize}, and {@code --[no-]trim} for
 * a switch.
 */
public final class SettingsOptions {
  private static final Map<Class<?>, String> LABELS =
      Map.of(double.class, "X", String.class, "TEXT", Path.class, "FILE");

  private SettingsOptions() {}

  /**
   * Adds a flag for each of the settings that pass the test, under its heading if it has one. The
   * help shows these values as the defaults.
   */
  public static void add(CommandSpec spec, Record defaults, Predicate<String> names) {
    Map<String, ArgGroupSpec.Builder> groups = new LinkedHashMap<>();
    for (Settings.Field field : Settings.fields(defaults)) {
      if (!names.test(field.name())) {
        continue;
      }
      if (field.heading().isEmpty()) {
        spec.addOption(option(field));
      } else {
        groups
            .computeIfAbsent(
                field.heading(),
                heading -> ArgGroupSpec.builder().validate(false).heading("%n" + heading + ":%n"))
            .addArg(option(field));
      }
    }
    groups.values().forEach(group -> spec.addArgGroup(group.build()));
  }

  /** The settings, changed by the flags that were given. */
  public static <R extends Record> R apply(CommandSpec spec, R settings) {
    R changed = settings;
    for (Settings.Field field : Settings.fields(settings)) {
      OptionSpec given = spec.commandLine().getParseResult().matchedOption(flag(field.name()));
      if (given != null) {
        try {
          changed = Settings.with(changed, field.name(), given.getValue());
        } catch (IllegalArgumentException e) {
          throw new ParameterException(
              spec.commandLine(), flag(field.name()) + ": " + e.getMessage(), e);
        }
      }
    }
    return changed;
  }

  static String flag(String setting) {
    return "--" + setting.replace(' ', '-');
  }

  private static OptionSpec option(Settings.Field field) {
    boolean isSwitch = field.type() == boolean.class;
    String value = typed(field.value());
    return OptionSpec.builder(flag(field.name()))
        .type(field.type())
        .negatable(isSwitch)
        .arity(isSwitch ? "0" : "1")
        .paramLabel(
            field.type().isEnum()
                ? Arrays.stream(field.type().getEnumConstants())
                    .map(SettingsOptions::typed)
                    .collect(Collectors.joining("|"))
                : LABELS.getOrDefault(field.type(), "N"))
        .description(
            field.help().replace("%", "%%") + (value.isEmpty() ? "" : " Default: " + value + "."))
        .build();
  }

  /** A value as users would write it. */
  private static String typed(Object value) {
    return switch (value) {
      case Boolean on -> on ? "on" : "off";
      case Double number -> BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
      case Enum<?> choice -> choice.toString().toLowerCase(Locale.ROOT);
      default -> value.toString();
    };
  }
}
