package org.stipple.formats.las;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.cloud.Limits;

/**
 * What a LAS file says before and after its points.
 *
 * @param records those that Stipple uses
 * @param start where the points start
 * @param end where they end at the latest
 */
record LasHeader(
    Storage storage,
    List<Vlr> records,
    boolean compressed,
    int recordBytes,
    int count,
    long start,
    long end) {
  static final String MAGIC = "LASF";
  static final int SCALE_AT = 131;
  static final int OFFSET_AT = 155;

  /** More than any file has of those that are used. */
  private static final int MOST_RECORDS = 64;

  /** The header's size in version 1.minor. */
  static int bytes(int minor) {
    return minor < 3 ? 227 : minor == 3 ? 235 : 375;
  }

  static LasHeader read(BinaryInput in) throws IOException {
    ByteBuffer head = in.take(bytes(0));
    int minor = head.get(25);
    if (head.get(24) != 1 || minor < 0 || minor > 4) {
      throw new IOException(
          "it is LAS " + head.get(24) + "." + minor + ", and Stipple reads 1.0 to 1.4");
    }
    int headerBytes = head.getChar(94);
    long start = Integer.toUnsignedLong(head.getInt(96));
    if (headerBytes < bytes(0) || start < headerBytes) {
      throw new IOException("the LAS header is damaged: the points would start inside it");
    }
    in.seek(0);
    head = in.take(headerBytes);
    List<Vlr> records = new ArrayList<>();
    // Some files announce more records than lie before the points.
    for (long left = Integer.toUnsignedLong(head.getInt(100));
        left > 0 && in.position() + Vlr.HEADER_BYTES <= start;
        left--) {
      readRecord(in, false, records);
    }
    long count = Integer.toUnsignedLong(head.getInt(107));
    long end = in.size();
    if (minor == 4 && headerBytes >= bytes(4)) {
      count = count == 0 ? head.getLong(247) : count;
      if (head.getInt(243) != 0 && Long.compareUnsigned(head.getLong(235), start) >= 0) {
        end = head.getLong(235);
        in.seek(end);
        for (int left = in.checkedCount(head.getInt(243), 60); left > 0; left--) {
          readRecord(in, true, records);
        }
      }
    }
    in.seek(start);
    boolean compressed = (head.get(104) & 0xc0) != 0;
    int recordBytes = head.getChar(105);
    if (!compressed) {
      BinaryInput.checkedCount(count, recordBytes, end - start);
    }
    Limits.rows(count);
    return new LasHeader(
        storage(head, records), records, compressed, recordBytes, (int) count, start, end);
  }

  private static Storage storage(ByteBuffer head, List<Vlr> records) throws IOException {
    List<Double> scale = triple(head, SCALE_AT);
    List<Double> offset = triple(head, OFFSET_AT);
    if (!Stream.concat(scale.stream(), offset.stream()).allMatch(value -> Math.abs(value) < 1e20)
        || scale.stream().anyMatch(value -> value == 0)) {
      throw new IOException(
          "the LAS header is damaged: its scale is " + scale + " and its offset " + offset);
    }
    return new Storage(
        head.get(25),
        head.get(104) & 0x3f,
        head.getChar(4),
        head.getChar(6),
        scale,
        offset,
        false,
        records.stream().filter(record -> record.user().equals(Vlr.SPEC)).toList());
  }

  private static List<Double> triple(ByteBuffer head, int at) {
    return List.of(head.getDouble(at), head.getDouble(at + 8), head.getDouble(at + 16));
  }

  private static void readRecord(BinaryInput in, boolean extended, List<Vlr> records)
      throws IOException {
    ByteBuffer head = in.take(extended ? 60 : Vlr.HEADER_BYTES);
    Vlr record = new Vlr(Vlr.text(head, 2, 16), head.getChar(18), "");
    long length = extended ? head.getLong(20) : head.getChar(20);
    boolean used =
        record.namesSystem()
            || (record.user().equals(Vlr.SPEC) && record.id() <= Vlr.EXTRA_BYTES)
            || Laz.describes(record);
    if (used && length <= Vlr.MOST_BYTES && records.size() < MOST_RECORDS) {
      records.add(Vlr.of(record.user(), record.id(), in.take(length).array()));
    } else {
      in.skip(length);
    }
  }
}
