package org.stipple.formats.ply;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.cloud.Pipeline;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/** Reads the body of a binary PLY. */
final class PlyBinary implements PlyContent.Body {
  private static final int BLOCK_BYTES = 1 << 18;

  private final BinaryInput in;
  private final boolean bigEndian;
  private final byte[] value = new byte[8];

  PlyBinary(BinaryInput in, boolean bigEndian) {
    this.in = in;
    this.bigEndian = bigEndian;
  }

  @Override
  public void skip(PlyHeader.Element element) throws IOException {
    int count = in.checkedCount(element.count(), element.leastBytes());
    if (element.hasLists()) {
      byte[] record = new byte[element.leastBytes()];
      for (int row = 0; row < count; row++) {
        readRow(element, record, 0, Map.of());
      }
    } else {
      in.skip((long) count * element.leastBytes());
    }
  }

  @Override
  public List<Column> read(PlyHeader.Element element, Map<String, PlyList> lists, Progress progress)
      throws IOException {
    int count = in.checkedCount(element.count(), element.leastBytes());
    if (element.hasLists() || count <= Column.CHUNK_ROWS) {
      return readRows(element, count, lists, progress);
    }
    List<Column> columns = new ArrayList<>(readRows(element, 0, lists, progress));
    Pipeline<List<Column>> chunks =
        new Pipeline<>(
            chunk -> {
              for (int k = 0; k < chunk.size(); k++) {
                columns.set(k, columns.get(k).append(chunk.get(k)));
              }
            });
    for (long first = 0; first < count; first += Column.CHUNK_ROWS) {
      progress.advance("Reading", (double) first / count);
      int rows = (int) Math.min(Column.CHUNK_ROWS, count - first);
      PlyBinary part = new PlyBinary(in.fork(), bigEndian);
      in.skip((long) rows * element.leastBytes());
      chunks.submit(() -> part.readChunk(element, rows));
    }
    chunks.finish();
    return columns;
  }

  /** Every reader checks the spans, and now the values are in this core's cache. */
  private List<Column> readChunk(PlyHeader.Element element, int rows) throws IOException {
    List<Column> columns = readRows(element, rows, Map.of(), Progress.NONE);
    columns.stream().filter(column -> !column.type().isInteger()).forEach(Column::span);
    return columns;
  }

  private List<Column> readRows(
      PlyHeader.Element element, int count, Map<String, PlyList> lists, Progress progress)
      throws IOException {
    List<PlyHeader.Property> scalars = element.scalars();
    List<Column.Builder> columns =
        scalars.stream().map(property -> Column.builder(property.type(), count)).toList();
    int stride = Math.max(1, scalars.stream().mapToInt(PlyHeader.Property::leastBytes).sum());
    int blockRows = Math.max(1, Math.min(count, BLOCK_BYTES / stride));
    byte[] block = new byte[blockRows * stride];
    for (int first = 0, rows; first < count; first += rows) {
      progress.advance("Reading", (double) first / count);
      rows = Math.min(blockRows, count - first);
      if (element.hasLists() || bigEndian) {
        for (int row = 0; row < rows; row++) {
          readRow(element, block, row * stride, lists);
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

  /** Copies a row's scalars, little-endian, and passes over the lists that are not wanted. */
  private void readRow(
      PlyHeader.Element element, byte[] record, int offset, Map<String, PlyList> lists)
      throws IOException {
    int at = offset;
    for (PlyHeader.Property property : element.properties()) {
      ScalarType lengthType = property.lengthType();
      if (lengthType == null) {
        readValue(property.type(), record, at);
        at += property.type().bytes();
      } else {
        readValue(lengthType, value, 0);
        int length = in.checkedCount(Math.round(lengthType.get(value, 0)), property.type().bytes());
        PlyList list = lists.get(property.name());
        if (list == null) {
          in.skip((long) length * property.type().bytes());
        } else {
          for (int item = 0; item < length; item++) {
            readValue(property.type(), value, 0);
            list.add(property.type().get(value, 0));
          }
          list.endRow();
        }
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
