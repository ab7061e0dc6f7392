package org.stipple.gs.splats.formats;

import static org.stipple.gs.splats.formats.Records.unsignedInt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.scene.Progress;

/** The .ksplat of GaussianSplats3D: a header, the headers of its sections, and then their data. */
public final class KsplatReader implements LayerReader {
  private static final int HEADER_BYTES = 4096;

  /** The rest of the header is zeros. */
  private static final int USED_BYTES = 64;

  private static final int MAX_SECTIONS = 1 << 16;

  /** How far harmonics of a byte each reach, where the header does not say. */
  private static final float USUAL_REACH = 1.5f;

  @Override
  public String description() {
    return ".ksplat";
  }

  @Override
  public Match match(Path source, String head) {
    boolean header =
        head.length() > HEADER_BYTES
            && head.startsWith("\0\1\0\0")
            && head.substring(USED_BYTES, HEADER_BYTES).chars().allMatch(value -> value == 0);
    return header || (!head.isEmpty() && Names.endsIn(source, "ksplat"))
        ? Match.GENERAL
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    try (BinaryInput in = new BinaryInput(source)) {
      ByteBuffer header = Records.next(in::read, HEADER_BYTES);
      int level = Short.toUnsignedInt(header.getShort(20));
      if (header.get(0) != 0 || header.get(1) == 0 || level > 2) {
        throw new IOException("not a .ksplat of version 0.1 or later, with compression 0 to 2");
      }
      List<KsplatSection> sections = sections(in, unsignedInt(header, 4), level);
      long count = sections.stream().mapToLong(KsplatSection::count).sum();
      if (count != unsignedInt(header, 16)) {
        throw new IOException(
            "the file is damaged: it announces "
                + unsignedInt(header, 16)
                + " splats, and its sections hold "
                + count);
      }
      int degree =
          sections.stream()
              .filter(section -> section.count() > 0)
              .mapToInt(KsplatSection::degree)
              .max()
              .orElse(0);
      SplatBuilder splats = new SplatBuilder(in.checkedCount(count, 1), degree);
      Range harmonics =
          new Range(
              header.getFloat(36) == 0 ? -USUAL_REACH : header.getFloat(36),
              header.getFloat(40) == 0 ? USUAL_REACH : header.getFloat(40));
      long first = 0;
      for (KsplatSection section : sections) {
        Progress share =
            progress.part(first / (count + 1.0), (first + section.count()) / (count + 1.0));
        section.read(in, harmonics, splats, (int) first, share);
        first += section.count();
      }
      List<Note> notes = new ArrayList<>();
      return Imported.of(source, splats.build(source, notes), notes);
    }
  }

  /** Fails unless the file is long enough for all their data. */
  private static List<KsplatSection> sections(BinaryInput in, long count, int level)
      throws IOException {
    if (in.checkedCount(count, KsplatSection.HEADER_BYTES) > MAX_SECTIONS) {
      throw new IOException("it has " + count + " sections, and Stipple reads up to 65,536");
    }
    List<KsplatSection> sections = new ArrayList<>();
    long bytes = 0;
    while (sections.size() < count) {
      sections.add(KsplatSection.of(Records.next(in::read, KsplatSection.HEADER_BYTES), level));
      bytes += sections.getLast().bytes();
      if (bytes > in.remaining()) {
        throw new IOException("the file is cut off or damaged: its sections run past its end");
      }
    }
    return sections;
  }
}
