package org.stipple.formats.zip;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.scene.Progress;
import org.stipple.scene.Services;

/**
 * Reads a zip's folder if a reader knows it as a whole, and else the largest file in it that one
 * knows.
 */
public final class ZipReader implements LayerReader {
  @Override
  public String description() {
    return "zips of these";
  }

  @Override
  public Match match(Path source, String head) {
    return Unzipped.isZip(head) ? Match.GENERAL : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    Path folder = Unzipped.folder(source, progress.part(0, 0.3));
    List<LayerReader> readers = Services.all(LayerReader.class);
    for (LayerReader reader : readers) {
      if (reader.match(folder, "") == Match.SPECIFIC) {
        return reader.read(folder, progress.part(0.3, 1));
      }
    }
    List<Path> known;
    try (Stream<Path> files = Files.walk(folder)) {
      known =
          files
              .filter(Files::isRegularFile)
              .filter(file -> isKnown(file, readers))
              .sorted(
                  Comparator.comparingLong((Path file) -> -file.toFile().length())
                      .thenComparing(Comparator.naturalOrder()))
              .toList();
    }
    if (known.isEmpty()) {
      throw new IOException("the zip holds nothing that Stipple opens");
    }
    Imported imported = Formats.read(known.getFirst(), progress.part(0.3, 1));
    List<Note> notes = new ArrayList<>(imported.notes());
    if (known.size() > 1) {
      notes.add(
          Note.warning(
              source
                  + " holds "
                  + known.size()
                  + " files that Stipple opens, and the largest, "
                  + folder.relativize(known.getFirst())
                  + ", was taken. Unpack it to choose another."));
    }
    return new Imported(imported.scene(), notes);
  }

  /** A zip in a zip is left shut, or there might be no end to them. */
  private static boolean isKnown(Path file, List<LayerReader> readers) {
    return FileErrors.naming(
        file,
        () -> {
          String head = Formats.head(file);
          for (LayerReader reader : readers) {
            if (!(reader instanceof ZipReader) && reader.match(file, head) != Match.NONE) {
              return true;
            }
          }
          return false;
        });
  }
}
