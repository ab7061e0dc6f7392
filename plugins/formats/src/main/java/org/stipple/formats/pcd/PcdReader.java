package org.stipple.formats.pcd;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.Field;
import org.stipple.formats.cloud.Limits;
import org.stipple.formats.text.TextBlocks;
import org.stipple.formats.text.TextRows;
import org.stipple.scene.Column;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** Reads PCD in its three encodings. As in the library, the viewpoint does not move the points. */
public final class PcdReader implements LayerReader {
  private static final Pattern START =
      Pattern.compile(
          "(?i)(?:\u00ef\u00bb\u00bf)?\\s*+(?:# \\.PCD|"
              + "(?:(?:#|VERSION\\s)[^\r\n]*+\\s*+){0,99}+(?:FIELDS|COLUMNS)[ \t][^\r\n]*+\\s++(?:SIZE|TYPE|WIDTH|POINTS)\\s)");

  /** Real clouds pack by under 10, and LZF at best by 88. */
  private static final int MOST_EXPANSION = 50;

  @Override
  public String description() {
    return "PCD";
  }

  @Override
  public Match match(Path source, String head) {
    return START.matcher(head).lookingAt()
            || (head.startsWith("VERSION") && Formats.nameOf(source).endsWith(".pcd"))
        ? Match.SPECIFIC
        : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    CloudBuilder builder = new CloudBuilder();
    try (BinaryInput in = new BinaryInput(source)) {
      PcdHeader header = PcdHeader.read(in);
      switch (header.data()) {
        case "ascii" -> text(source, header, builder, progress);
        case "binary" ->
            builder.addRecords(
                in,
                named(header.values()),
                header.count(),
                header.stride(),
                PcdReader::unpacked,
                progress);
        case "binary_compressed" -> compressed(in, header, builder, progress);
        default -> throw new IOException("the PCD has the unknown DATA \"" + header.data() + "\"");
      }
      List<Note> notes = new ArrayList<>();
      PointCloud cloud = builder.build(source, notes);
      Field.checkWide(header.values(), cloud.table(), source, notes);
      return Imported.of(source, cloud, notes);
    }
  }

  private static void text(Path source, PcdHeader header, CloudBuilder cloud, Progress progress)
      throws IOException {
    TextRows rows =
        TextRows.declared(
            header.values().stream().map(Field::name).toList(),
            header.values().stream()
                .map(field -> field.wide() ? ScalarType.FLOAT64 : field.type())
                .toList());
    try (TextBlocks in = new TextBlocks(source)) {
      while (!in.row().texts().stream().limit(1).anyMatch("DATA"::equalsIgnoreCase)) {
        // The header has been read already.
      }
      in.checkCount(header.count(), rows.names().size());
      for (long left = header.count(); left > 0; ) {
        TextBlocks.Block block = in.expect(left);
        left -= block.rows();
        cloud.submit(() -> unpacked(rows.parse(block, 0)));
        in.report(progress);
      }
    }
  }

  /** The points are stored field by field, so a first pass finds where each field starts. */
  private static void compressed(
      BinaryInput in, PcdHeader header, CloudBuilder cloud, Progress progress) throws IOException {
    Limits.rows(header.count());
    int count = (int) header.count();
    if (count == 0) {
      return;
    }
    ByteBuffer sizes = in.take(8);
    long packed = Integer.toUnsignedLong(sizes.getInt());
    long unpacked = Integer.toUnsignedLong(sizes.getInt());
    if (packed > in.remaining()) {
      throw new EOFException();
    }
    // The library leaves padding out here, and other writers do not.
    List<PcdHeader.Group> groups =
        header.fields().stream()
            .filter(
                group ->
                    unpacked == (long) count * header.stride() || !named(group.values()).isEmpty())
            .toList();
    int stride = groups.stream().mapToInt(PcdHeader.Group::bytes).sum();
    if (unpacked != (long) count * stride) {
      throw new IOException(
          "the file is damaged: %d points of %d bytes are not the %d bytes that it has packed"
              .formatted(count, stride, unpacked));
    }
    Limits.expansion(packed, (double) unpacked, MOST_EXPANSION);
    int block = Math.min(count, Limits.blockRows(stride));
    byte[] bytes = new byte[block * stride];
    Lzf scout = new Lzf(in, in.position() + packed);
    List<Lzf> streams = new ArrayList<>();
    for (PcdHeader.Group group : groups) {
      streams.add(scout.fork());
      for (int left = count; left > 0 && streams.size() < groups.size(); left -= block) {
        progress.advance("Reading", 0.4 * in.position() / in.size());
        scout.read(bytes, Math.min(left, block) * group.bytes());
      }
    }
    for (int left = count; left > 0; left -= block) {
      progress.advance("Reading", 1 - 0.6 * left / count);
      int rows = Math.min(left, block);
      List<String> names = new ArrayList<>();
      List<Column> columns = new ArrayList<>();
      for (int k = 0; k < groups.size(); k++) {
        PcdHeader.Group group = groups.get(k);
        streams.get(k).read(bytes, rows * group.bytes());
        for (Field field : named(group.values())) {
          names.add(field.name());
          columns.add(
              field.at("", field.offset() - group.offset()).read(bytes, rows, group.bytes()));
        }
      }
      cloud.add(unpacked(Clouds.table(rows, names, columns)));
    }
  }

  private static List<Field> named(List<Field> fields) {
    return fields.stream().filter(field -> !field.name().isEmpty()).toList();
  }

  /** A colour is four bytes, blue first, whatever type they are given. */
  private static Table unpacked(Table table) {
    String name = table.has("rgb") ? "rgb" : "rgba";
    if (!table.has(name) || table.column(name).type().bytes() != 4) {
      return table;
    }
    byte[] bytes = table.column(name).toBytes();
    Table next = table.without(name);
    List<String> channels = List.of("red", "green", "blue", "alpha");
    for (int k = 0; k < name.length(); k++) {
      next =
          next.with(
              channels.get(k),
              Field.of("", k < 3 ? 2 - k : 3, ScalarType.UINT8).read(bytes, table.rows(), 4));
    }
    return next;
  }
}
