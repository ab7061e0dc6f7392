package org.stipple.gs.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.cli.Terminal;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.Note;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.Split;
import org.stipple.scene.Layer;
import org.stipple.scene.PointCloud;
import org.stipple.scene.StippleException;
import picocli.CommandLine;

/** Reads what the commands are given, and tells the user what was assumed or left out. */
final class Inputs {
  /** Reads a number of photos. */
  static final class ViewCount implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.strip().matches("0*[1-9]\\d{0,8}")) {
        throw new CommandLine.TypeConversionException(
            "a number of photos must be at least 1, not '" + text + "'");
      }
      return Integer.valueOf(text.strip());
    }
  }

  private Inputs() {}

  /** A capture with both photos and points. If it lacks either, that is all the user hears. */
  static Capture capture(Path source, Terminal terminal) {
    return capture(source, null, null, terminal);
  }

  /** The same, and only the part to train on if a number of photos is given. */
  static Capture capture(
      Path source, @Nullable Path photos, @Nullable Integer trainViews, Terminal terminal) {
    List<Note> notes = new ArrayList<>();
    Capture capture =
        trainViews == null
            ? CaptureReader.capture(source, photos, notes, terminal)
            : Split.training(source, photos, trainViews, notes, terminal);
    capture.requirePhotosAndPoints();
    terminal.say(notes);
    return capture;
  }

  static Capture cloud(Path source, Terminal terminal) {
    return Capture.of(
        layers(source, terminal).stream()
            .filter(PointCloud.class::isInstance)
            .map(PointCloud.class::cast)
            .findFirst()
            .orElseThrow(() -> new StippleException(source, "not a point cloud")));
  }

  static List<Layer> layers(Path source, Terminal terminal) {
    Imported imported = Formats.read(source, terminal);
    terminal.say(imported.notes());
    return imported.content();
  }
}
