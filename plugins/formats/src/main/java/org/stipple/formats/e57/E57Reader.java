package org.stipple.formats.e57;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Clouds;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.Limits;
import org.stipple.formats.las.Survey;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

/** Reads all scans of an E57 file (ASTM E2807) into one cloud, each where its pose puts it. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
public final class E57Reader implements LayerReader {
  /** A scan or a picture takes about 3 KB. */
  private static final int MOST_XML_BYTES = 20_000_000;

  /** A field of one bit becomes a byte, and one that never changes takes no bits at all. */
  private static final int MOST_EXPANSION = 50;

  private static final int SECTION_BYTES = 32;
  private static final int DATA_PACKET = 1;
  private static final Pattern WKT = Pattern.compile("[A-Z_]+\\s*\\[");

  @Override
  public String description() {
    return "E57";
  }

  @Override
  public Match match(Path source, String head) {
    return head.startsWith("ASTM-E57") ? Match.SPECIFIC : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    try (BinaryInput in = new BinaryInput(source)) {
      ByteBuffer head = in.take(Pages.HEADER_BYTES);
      if (head.getInt(8) > 1) {
        throw new IOException("it is E57 version " + head.getInt(8) + ", and Stipple reads 1");
      }
      if (Long.compareUnsigned(head.getLong(16), in.size()) > 0) {
        throw new EOFException();
      }
      if (Long.compareUnsigned(head.getLong(32), MOST_XML_BYTES) > 0) {
        throw new IOException("the E57's XML runs past the limit of 20 MB");
      }
      Pages pages = new Pages(in, head.getLong(40));
      pages.seek(0);
      pages.seek(head.getLong(24));
      Xml root = Xml.parse(pages.take((int) head.getLong(32)).array());
      List<Note> notes = new ArrayList<>();
      PointCloud cloud = readScans(scans(root, in.size()), pages, progress).build(source, notes);
      int pictures = root.childrenOf("images2D").size();
      if (pictures > 0) {
        notes.add(Note.info(source + ": pictures left out: " + pictures));
      }
      String system = root.find("coordinateMetadata").map(Xml::text).orElse("");
      return Imported.of(
          source, WKT.matcher(system).lookingAt() ? Survey.inSystem(cloud, system) : cloud, notes);
    }
  }

  private static List<Scan> scans(Xml root, long size) throws IOException {
    List<Scan> scans = new ArrayList<>();
    Set<String> columns = new HashSet<>();
    double rows = 0;
    double bits = 0;
    for (Xml element : root.childrenOf("data3D")) {
      Scan scan = new Scan(element, scans.size());
      scans.add(scan);
      Limits.rows(scan.count);
      rows += scan.count;
      bits += (double) scan.count * scan.fields().stream().mapToInt(field -> field.bits).sum();
      scan.fields().forEach(field -> columns.add(field.name));
    }
    if (scans.isEmpty()) {
      throw new IOException("the E57 has no scans");
    }
    if (bits / 8 > size) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the file is cut off or damaged: it announces %,.0f points in %,d bytes",
              rows,
              size));
    }
    Limits.columns(columns.size());
    Limits.expansion(size, rows * 4 * columns.size(), MOST_EXPANSION);
    return scans;
  }

  private static CloudBuilder readScans(List<Scan> scans, Pages pages, Progress progress)
      throws IOException {
    CloudBuilder cloud = new CloudBuilder();
    cloud.deepColours();
    double total = scans.stream().mapToDouble(scan -> (double) scan.count).sum();
    double done = 0;
    // Each is dropped once it is read, with its buffers.
    while (!scans.isEmpty()) {
      Scan scan = scans.removeFirst();
      if (scan.count > 0) {
        readScan(scan, pages, cloud, progress.part(done / total, (done + scan.count) / total));
      }
      done += scan.count;
    }
    return cloud;
  }

  private static void readScan(Scan scan, Pages pages, CloudBuilder cloud, Progress progress)
      throws IOException {
    pages.seek(scan.offset);
    ByteBuffer section = pages.take(SECTION_BYTES);
    if (section.get(0) != 1) {
      throw new IOException("the E57 is damaged: a scan's points are not where it says");
    }
    long room = section.getLong(8) - SECTION_BYTES;
    List<BitStream> fields = scan.fields();
    List<String> names = fields.stream().map(field -> field.name).toList();
    if (fields.stream().anyMatch(field -> field.bits > 0)) {
      pages.seek(section.getLong(16));
    }
    for (long left = scan.count; left > 0; ) {
      progress.advance("Reading", 1 - (double) left / scan.count);
      int rows = (int) Math.min(left, Limits.blockRows(8 * fields.size()));
      for (BitStream field : fields) {
        while (field.available() < rows) {
          room -= readPacket(scan, pages, room);
        }
      }
      List<Supplier<Column>> columns = fields.stream().map(field -> field.take(rows)).toList();
      cloud.submit(
          () ->
              scan.points(Clouds.table(rows, names, columns.stream().map(Supplier::get).toList())));
      left -= rows;
    }
  }

  /** Returns its length. Index and empty packets are passed over. */
  private static int readPacket(Scan scan, Pages pages, long room) throws IOException {
    if (room < 4) {
      throw new IOException("the E57 is damaged: a scan has fewer points than it announces");
    }
    ByteBuffer head = pages.take(4);
    int length = head.getChar(2) + 1;
    ByteBuffer body = pages.take(Math.max(0, length - 4));
    if (head.get(0) != DATA_PACKET && head.get(0) >= 0 && head.get(0) <= 2 && length >= 4) {
      return length;
    }
    int at = 2 + 2 * scan.streams.size();
    if (head.get(0) != DATA_PACKET || at > body.limit() || body.getChar(0) != scan.streams.size()) {
      throw new IOException("the E57 is damaged: a packet does not have its scan's fields");
    }
    for (int k = 0; k < scan.streams.size(); k++) {
      int bytes = body.getChar(2 + 2 * k);
      if (at + bytes > body.limit()) {
        throw new IOException("the E57 is damaged: a packet is shorter than it says");
      }
      BitStream stream = scan.streams.get(k);
      if (stream != null) {
        stream.add(body.array(), at, bytes);
      }
      at += bytes;
    }
    return length;
  }
}
