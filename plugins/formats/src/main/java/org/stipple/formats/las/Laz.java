package org.stipple.formats.las;

import com.github.mreutegg.laszip4j.laszip.ArithmeticDecoder;
import com.github.mreutegg.laszip4j.laszip.ByteStreamInArray;
import com.github.mreutegg.laszip4j.laszip.ByteStreamOutArray;
import com.github.mreutegg.laszip4j.laszip.IntegerCompressor;
import com.github.mreutegg.laszip4j.laszip.LASitem;
import com.github.mreutegg.laszip4j.laszip.LASpoint;
import com.github.mreutegg.laszip4j.laszip.LASquantizer;
import com.github.mreutegg.laszip4j.laszip.LASreadPoint;
import com.github.mreutegg.laszip4j.laszip.LASwritePoint;
import com.github.mreutegg.laszip4j.laszip.LASzip;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.cloud.CloudBuilder;
import org.stipple.formats.cloud.Field;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/**
 * Unpacks LAZ into plain records with laszip4j, a chunk on each core. The library trusts the sizes
 * in a file, so they are checked here first.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
final class Laz {
  /**
   * Scans pack by 5 to 20, a smooth grid of heights by 150, and one point repeated by over 1,000.
   */
  private static final int MOST_EXPANSION = 600;

  private static final int VARIABLE = -1;

  private final LasHeader header;
  private final List<Field> fields;
  private final LASzip zip = new LASzip();
  private final int chunkRows;

  /** How many sizes a layered chunk starts with. */
  private int layers;

  private record Chunk(int rows, long bytes) {}

  static boolean describes(Vlr record) {
    return record.is("laszip encoded", 22204);
  }

  Laz(LasHeader header, List<Field> fields) throws IOException {
    this.header = header;
    this.fields = fields;
    ByteBuffer data =
        header.records().stream()
            .filter(Laz::describes)
            .findFirst()
            .orElseThrow(() -> damaged("it does not say how it was compressed"))
            .bytes();
    if (data.limit() < 40 || data.limit() < 34 + 6 * data.getChar(32) || data.getChar(32) > 5) {
      throw damaged("the description of its compression makes no sense");
    }
    zip.compressor = data.getChar(0);
    zip.coder = data.getChar(2);
    chunkRows = data.getInt(12);
    // Each chunk is unpacked as a file of its own.
    zip.chunk_size = Integer.MAX_VALUE;
    zip.num_items = data.getChar(32);
    zip.items = new LASitem[zip.num_items];
    int bytes = 0;
    for (int k = 0; k < zip.items.length; k++) {
      LASitem.Type type = LASitem.Type.fromOrdinal(Math.min(data.getChar(34 + 6 * k), 14));
      zip.items[k] = new LASitem(type, data.getChar(36 + 6 * k), data.getChar(38 + 6 * k));
      bytes += zip.items[k].size;
      layers +=
          switch (type) {
            case POINT14 -> 9;
            case RGBNIR14 -> 2;
            case RGB14, WAVEPACKET14 -> 1;
            case BYTE14 -> zip.items[k].size;
            default -> 0;
          };
    }
    if (bytes != header.recordBytes()
        || zip.compressor < 1
        || (zip.compressor >= LASzip.LASZIP_COMPRESSOR_LAYERED_CHUNKED) != (layers > 0)) {
      throw damaged("its compression does not fit its point format");
    }
  }

  void read(BinaryInput in, CloudBuilder cloud, Progress progress) throws IOException {
    List<Chunk> chunks =
        isChunked()
            ? chunks(in)
            : List.of(new Chunk(header.count(), header.end() - header.start()));
    Limits.expansion(
        chunks.stream().mapToLong(Chunk::bytes).sum(),
        (double) header.count() * header.recordBytes(),
        MOST_EXPANSION);
    int block = Limits.blockRows(header.recordBytes());
    for (Chunk chunk : chunks) {
      progress.advance("Reading", (double) in.position() / in.size());
      // The library first reads where the table of chunks is. Zero says that there is none.
      int lead = isChunked() ? 8 : 0;
      in.seek(in.position() - lead);
      ByteBuffer packed = in.take(chunk.bytes + lead).put(0, new byte[lead]);
      checkLayers(packed);
      if (chunk.rows <= 4 * block) {
        cloud.submit(() -> new Decoder(packed).next(chunk.rows));
      } else {
        Decoder decoder = new Decoder(packed);
        for (int left = chunk.rows; left > 0; left -= block) {
          progress.advance("Reading", (double) cloud.rows() / header.count());
          cloud.add(decoder.next(Math.min(left, block)));
        }
      }
    }
  }

  private boolean isChunked() {
    return zip.compressor != LASzip.LASZIP_COMPRESSOR_POINTWISE;
  }

  /** Leaves the input at the first of them. */
  private List<Chunk> chunks(BinaryInput in) throws IOException {
    long table = in.take(8).getLong();
    long first = in.position();
    if (table == -1) {
      in.seek(in.size() - 8);
      table = in.take(8).getLong();
    }
    if (table < first) {
      throw new IOException("the file is cut off: it was never given its table of chunks");
    }
    in.seek(table);
    // A chunk starts with a plain point.
    int count = BinaryInput.checkedCount(in.take(8).getInt(4), header.recordBytes(), table - first);
    byte[] packed = in.take(Math.min(in.remaining(), 16 + 10L * count)).array();
    List<Chunk> chunks = new ArrayList<>();
    long left = header.count();
    long room = table - first;
    try {
      ArithmeticDecoder decoder = new ArithmeticDecoder();
      decoder.init(new ByteStreamInArray(packed, packed.length));
      IntegerCompressor numbers = new IntegerCompressor(decoder, 32, 2);
      numbers.initDecompressor();
      for (int k = 0, rows = 0, bytes = 0; k < count && left > 0; k++) {
        rows = chunkRows == VARIABLE ? numbers.decompress(rows, 0) : chunkRows;
        bytes = numbers.decompress(bytes, 1);
        int some = (int) Math.min(Integer.toUnsignedLong(rows), left);
        chunks.add(new Chunk(some, bytes));
        left -= some;
        room -= bytes;
        if (bytes < 0 || room < 0) {
          throw damaged("its chunks do not fit into it");
        }
      }
    } catch (RuntimeException e) {
      throw new IOException("the file is cut off or damaged in its table of chunks", e);
    }
    if (left > 0) {
      throw damaged(
          "it announces %d points, and holds at most %d"
              .formatted(header.count(), header.count() - left));
    }
    in.seek(first);
    return chunks;
  }

  private void checkLayers(ByteBuffer chunk) throws IOException {
    int sizes = 8 + header.recordBytes() + 4;
    long left = chunk.limit() - sizes - 4L * layers;
    for (int k = 0; k < layers && left >= 0; k++) {
      left -= Integer.toUnsignedLong(chunk.getInt(sizes + 4 * k));
    }
    if (layers > 0 && left < 0 && chunk.limit() > 8) {
      throw damaged("a chunk is shorter than it says");
    }
  }

  private static IOException damaged(String cause) {
    return new IOException("the LAZ is damaged: " + cause);
  }

  /** Reads one chunk. The library's points are private to it, so it writes them out plainly. */
  private final class Decoder {
    private final LASreadPoint reader = new LASreadPoint(LASzip.LASZIP_DECOMPRESS_SELECTIVE_ALL);
    private final LASwritePoint writer = new LASwritePoint();
    private final LASpoint point = new LASpoint();

    Decoder(ByteBuffer packed) throws IOException {
      if (!reader.setup(zip.num_items, zip.items, zip)
          || !writer.setup(zip.num_items, zip.items)
          || !point.init(new LASquantizer(), zip.num_items, zip.items, null)) {
        throw new IOException("it is compressed in a way that Stipple does not know");
      }
      reader.init(new ByteStreamInArray(packed.array(), packed.limit()));
    }

    Table next(int rows) throws IOException {
      int bytes = rows * header.recordBytes();
      ByteStreamOutArray records = new ByteStreamOutArray(bytes);
      writer.init(records);
      for (int row = 0; row < rows; row++) {
        if (!reader.read(point.PointRecords)) {
          throw damaged("a chunk ends before its points do");
        }
        writer.write(point.PointRecords);
      }
      if (records.tell() != bytes) {
        throw damaged("its compression does not fit its point format");
      }
      return Field.read(fields, records.takeData().array(), rows, header.recordBytes());
    }
  }
}
