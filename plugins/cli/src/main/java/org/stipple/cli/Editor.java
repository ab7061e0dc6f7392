package org.stipple.cli;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.stipple.formats.FileErrors;
import org.stipple.scene.StippleException;

/**
 * Starts the editor's window, through the launcher that the property {@code stipple.editor} names.
 */
public final class Editor {
  private Editor() {}

  public static boolean hasDisplay() {
    return !System.getProperty("os.name").equals("Linux")
        || !Objects.requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty();
  }

  /**
   * Returns when the window has been closed, or once an editor that is already running has taken
   * the files.
   */
  public static void open(List<Path> files) {
    // The platform's launcher passes its arguments through eval, so names go URL-encoded, with
    // nothing a shell acts on.
    List<String> arguments = new ArrayList<>();
    for (Path file : files) {
      arguments.add(
          URLEncoder.encode(
                  FileErrors.naming(file, file::toRealPath).toString(), StandardCharsets.UTF_8)
              .replace("*", "%2A"));
    }
    if (!hasDisplay()) {
      throw new StippleException(
          "The editor needs a display, and DISPLAY is not set. 'stipple --help' lists what works without one.");
    }
    String launcher = System.getProperty("stipple.editor");
    if (launcher == null) {
      throw new StippleException(
          "The editor's launcher is unknown; start Stipple with the stipple command.");
    }
    if (!arguments.isEmpty()) {
      arguments.addFirst("--open-encoded");
    }
    arguments.addAll(0, start(launcher));
    Process editor =
        FileErrors.naming(
            Path.of(launcher), () -> new ProcessBuilder(arguments).inheritIO().start());
    int code = editor.onExit().join().exitValue();
    if (code != 0) {
      throw new StippleException("The editor ended with code " + code + ".");
    }
  }

  /** The window gets this process's JDK, its folder of plugins and the user's Java options. */
  private static List<String> start(String launcher) {
    List<String> command = new ArrayList<>();
    command.add(launcher);
    command.addAll(List.of("--jdkhome", System.getProperty("java.home")));
    command.addAll(List.of("--userdir", System.getProperty("stipple.user")));
    Pattern.compile("\\S+")
        .matcher(Objects.requireNonNullElse(System.getenv("STIPPLE_JAVA_OPTIONS"), ""))
        .results()
        .forEach(option -> command.add("-J" + option.group()));
    return command;
  }
}
