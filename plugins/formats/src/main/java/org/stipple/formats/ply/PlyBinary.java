package org.stipple.formats.ply;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.stipple.formats.BinaryInput;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/** Reads the body of a binary PLY. */
final class PlyBinary {
  private static final int BLOCK_BYTES = 1 << 18;

  private final BinaryInput in;
  private final boolean bigEndian;
  private final byte[] value = new byte[8];

  PlyBinary(BinaryInput in, boolean bigEndian) {
    this.in = in;
    this.bigEndian = bigEndian;
  }

  void skip(PlyHeader.Element element) throws IOException {
    int count = in.checkedCount(element.count(), element.leastBytes());
    if (element.hasLists()) {
      byte[] record = new byte[element.leastBytes()];
      for (int row = 0; row < count; row++) {
        readRow(element, record, 0);
      }
    } else {
      in.skip((long) count * element.leastBytes());
    }
  }

  /** A column for each property that is no list. */
  List<Column> read(PlyHeader.Element element, Progress progress) throws IOException {
    int count = in.checkedCount(element.count(), element.leastBytes());
    List<PlyHeader.Property> scalars = element.scalars();
    List<Column.Builder> columns =
        scalars.stream().map(property -> Column.builder(property.type(), count)).toList();
    int stride = Math.max(1, scalars.stream().mapToInt(PlyHeader.Property::leastBytes).sum());
    int blockRows = Math.max(1, BLOCK_BYTES / stride);
    byte[] block = new byte[blockRows * stride];
    for (int first = 0, rows; first < count; first += rows) {
      progress.advance("Reading", (double) first / count);
      rows = Math.min(blockRows, count - first);
      if (element.hasLists() || bigEndian) {
        for (int row = 0; row < rows; row++) {
          readRow(element, block, row * stride);
        }
      } else {
        in.read(block, rows * stride);
      }
      for (int k = 0, offset = 0; k < scalars.size(); offset += scalars.get(k++).leastBytes()) {
        columns.get(k).copyFrom(first, rows, block, offset, stride);
      }
    }
    return columns.stream().map(Column.Builder::build).toList();
  }

  /** Copies a row's scalars, little-endian, and passes over its lists. */
  private void readRow(PlyHeader.Element element, byte[] record, int offset) throws IOException {
    int at = offset;
    for (PlyHeader.Property property : element.properties()) {
      ScalarType lengthType = property.lengthType();
      if (lengthType == null) {
        readValue(property.type(), record, at);
        at += property.type().bytes();
      } else {
        readValue(lengthType, value, 0);
        in.skip(Math.round(lengthType.get(value, 0)) * property.type().bytes());
      }
    }
  }

  private void readValue(ScalarType type, byte[] target, int offset) throws IOException {
    ByteBuffer buffer = in.next(type.bytes());
    for (int k = 0; k < type.bytes(); k++) {
      target[offset + (bigEndian ? type.bytes() - 1 - k : k)] = buffer.get();
    }
  }
}
