package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.zip.Unzipped;
import org.stipple.scene.Progress;

/** SOG, from its zip, its folder, its meta.json or one of its pictures. */
public final class SogReader implements LayerReader {
  private static final Pattern MEANS = Pattern.compile("\"means\"\\s*:\\s*\\{");

  @Override
  public String description() {
    return "SOG";
  }

  @Override
  public Match match(Path source, String head) {
    try (SogFiles files = open(source, head)) {
      if (isMeta(new String(files.meta(SogMeta.MAX_BYTES), StandardCharsets.ISO_8859_1))) {
        return Match.SPECIFIC;
      }
    } catch (IOException _) {
      // If it is a damaged SOG, reading it will say why.
    }
    return Unzipped.isZip(head) && (Names.endsIn(source, "sog") || head.contains("means_l.webp"))
        ? Match.SPECIFIC
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    boolean folder = Files.isDirectory(source);
    String head = folder ? "" : Formats.head(source);
    try (SogFiles files = open(source, head)) {
      List<Note> notes = new ArrayList<>();
      SogMeta meta = SogMeta.of(files.meta(SogMeta.MAX_BYTES));
      SplatBuilder splats = SogDecoder.decode(meta, files, source, notes, progress);
      if (meta.isAntialiased()) {
        splats.markAntialiased();
      }
      // Every SOG's files have the same names, so the layer takes its folder's.
      Path named =
          folder || Unzipped.isZip(head) ? source : source.toAbsolutePath().resolveSibling(".");
      return new PlyComments(meta.comments()).imported(named.normalize(), splats, notes);
    }
  }

  private static SogFiles open(Path source, String head) throws IOException {
    if (Unzipped.isZip(head)) {
      return SogFiles.zipped(source);
    }
    if (Files.isDirectory(source)) {
      return SogFiles.beside(source.resolve(SogFiles.META));
    }
    if (head.startsWith("RIFF") && head.startsWith("WEBP", 8)) {
      return SogFiles.beside(source.resolveSibling(SogFiles.META));
    }
    if (isMeta(head) || Formats.nameOf(source).equalsIgnoreCase(SogFiles.META)) {
      return SogFiles.beside(source);
    }
    throw new IOException("not a SOG");
  }

  private static boolean isMeta(String text) {
    return MEANS.matcher(text).find() && text.contains(".webp\"");
  }
}
