package org.stipple.gs.capture.settle;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Distortion;
import org.stipple.gs.capture.layout.Sizing;
import org.stipple.scene.Camera;

/** Says what was assumed and mended, with one line for all the photos that it holds for. */
final class Report {
  private static final int MOST_NAMES = 20;

  private Report() {}

  static String names(List<String> names) {
    return names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "))
        + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
  }

  static List<Note> of(Path root, List<Placing> placings) {
    Map<Note, List<String>> grouped = new LinkedHashMap<>();
    for (Placing placing : placings) {
      remarks(placing)
          .forEach(
              note ->
                  grouped.computeIfAbsent(note, _ -> new ArrayList<>()).add(placing.pair().name()));
    }
    List<Note> notes = new ArrayList<>();
    grouped.forEach(
        (note, names) ->
            notes.add(
                new Note(
                    note.level(),
                    root
                        + ": "
                        + note.text()
                        + " ("
                        + (names.size() == placings.size() && names.size() > 1
                            ? "all " + names.size() + " photos"
                            : names(names))
                        + ")")));
    return notes;
  }

  private static List<Note> remarks(Placing placing) {
    List<Note> notes = new ArrayList<>();
    Pair pair = placing.pair();
    Camera given = pair.shot().camera();
    Pictures.Size size = placing.photo().turned(pair.size());
    String sizes =
        "the photo is " + size + " and its camera " + given.width() + "x" + given.height();
    if (placing.photo().orientation() != pair.photo().orientation()) {
      notes.add(
          Note.warning(
              "to fit its camera, the photo was "
                  + switch (placing.photo().orientation()) {
                    case 1 -> "taken as it is stored, in spite of its EXIF rotation";
                    case 3 -> "turned by half a turn";
                    case 6 -> "turned to the right";
                    case 8 -> "turned to the left";
                    default -> "mirrored as its EXIF data says";
                  }));
    }
    if (!Sizing.isSameShape(given, size, 1.5)) {
      notes.add(
          Note.warning(
              sizes
                  + ", so the intrinsics were mended, as those of the photo "
                  + placing.sizing().words));
    } else if (size.width() != given.width() || size.height() != given.height()) {
      notes.add(Note.info(sizes + ", so the camera was scaled"));
    }
    if (!pair.shot().lens().equals(Distortion.NONE)) {
      notes.add(Note.info("the lens distortion is taken out of the photo"));
    }
    if (placing.agreement().isKnown() && !placing.agreement().fits()) {
      notes.add(
          Note.warning(
              "the camera does not fit its photo: the points' colours agree with it no better than by chance. Its pose or focal length is wrong, or the photo is another one"));
    }
    return notes;
  }
}
