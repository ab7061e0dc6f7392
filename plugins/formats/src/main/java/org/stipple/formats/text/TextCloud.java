package org.stipple.formats.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.CloudWriter;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

/** Point clouds as rows of text, as programs and people save them. It writes CSV. */
public final class TextCloud implements LayerReader, CloudWriter {
  /** Text of these kinds is taken for a cloud, and told what it lacks. */
  private static final Set<String> OWN = Set.of("xyz", "xyzn", "xyzrgb", "pts", "csv", "tsv");

  /** These may have a title above their rows. */
  private static final Set<String> TITLED = Set.of("txt", "asc", "dat", "neu");

  private static final Pattern RASTER = Pattern.compile("(?i)\\s*(ncols|nrows)\\s");

  private final TextOptions options;

  public TextCloud() {
    this(TextOptions.NONE);
  }

  public TextCloud(TextOptions options) {
    this.options = options;
  }

  static String suffix(Path file) {
    return Formats.nameOf(file).toLowerCase(Locale.ROOT).replaceFirst("(?s).*\\.", "");
  }

  @Override
  public String description() {
    return "XYZ, PTS and CSV point clouds";
  }

  /** Under any other name, a file must be rows of numbers from its start or from a header on. */
  @Override
  public Match match(Path source, String head) {
    boolean titled = TITLED.contains(suffix(source));
    boolean named = OWN.contains(suffix(source)) || !options.columns().isEmpty();
    if (head.isEmpty() || head.indexOf(0) >= 0 || RASTER.matcher(head).lookingAt()) {
      return (named || titled) && isUtf16(head) ? Match.LAST_RESORT : Match.NONE;
    }
    return named || hasRows(head, titled) ? Match.LAST_RESORT : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    if (isUtf16(Formats.head(source))) {
      throw new IOException("it is UTF-16 text; save it as UTF-8");
    }
    List<Note> notes = new ArrayList<>();
    CloudBuilder cloud = new CloudBuilder();
    try (TextBlocks in = new TextBlocks(source)) {
      TextBlocks.Block block = in.next(Long.MAX_VALUE);
      if (block == null) {
        throw new IOException("the file is empty, but for blank lines and comments");
      }
      TextLayout layout = new TextLayout(source, Sample.start(block), options, notes);
      AtomicLong announced = new AtomicLong(layout.announced());
      BinaryInput.checkedCount(Math.max(0, announced.get()), 6, Files.size(source));
      // A cut in a large file is told at once, and not when all before it has been parsed.
      for (TextBlocks.Block last : in.unendedLine().stream().toList()) {
        var _ = layout.rows(_ -> {}).parse(last, 0);
      }
      in.checkCount(Math.max(0, announced.get() - block.rows()), 1);
      TextRows rows = layout.rows(announced::addAndGet);
      for (; block != null; block = in.next(Long.MAX_VALUE)) {
        TextBlocks.Block lines = block;
        cloud.submit(() -> rows.parse(lines, layout.firstLine()));
        in.report(progress);
      }
      long found = cloud.rows();
      String count = "it announces " + announced + " points, and has " + found;
      if (found < announced.get()) {
        throw new IOException("the file is cut off: " + count);
      }
      if (layout.announced() >= 0 && found > announced.get()) {
        notes.add(Note.warning(source + ": " + count));
      }
    }
    return Imported.of(source, cloud.build(source, notes), notes);
  }

  @Override
  public String extension() {
    return "csv";
  }

  @Override
  public List<Note> writeCloud(PointCloud cloud, OutputStream out, Progress progress)
      throws IOException {
    CsvRows.write(cloud, out, progress);
    return CloudWriter.withoutSystem(cloud, "CSV");
  }

  private static boolean isUtf16(String head) {
    return head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff");
  }

  private static boolean hasRows(String head, boolean titled) {
    byte[] bytes = head.replace("\u00ef\u00bb\u00bf", "").getBytes(StandardCharsets.ISO_8859_1);
    TextBlocks.Block start = new TextBlocks.Block(ByteBuffer.wrap(bytes), 1, 0);
    return Dialect.fits(start, null).stream()
        .limit(1)
        .filter(fit -> fit.width() <= Limits.COLUMNS && 2 * fit.texts() <= fit.rows() * fit.width())
        .anyMatch(
            fit -> {
              Sample sample = Sample.of(start, fit);
              int before = 0;
              int after = 0;
              for (Cells cells = new Cells(start, fit.dialect()); cells.nextRow(); ) {
                before += cells.line() < sample.firstLine() ? 1 : 0;
                after += cells.line() < sample.firstLine() ? 0 : 1;
              }
              return !sample.header().isEmpty()
                  || (titled
                      ? 2 * fit.rows() >= after && fit.rows() >= Math.min(before, 10)
                      : before == 0 && fit.rows() >= Math.max(1, after - 1));
            });
  }
}
