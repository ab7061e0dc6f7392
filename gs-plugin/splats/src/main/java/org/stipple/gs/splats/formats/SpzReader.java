package org.stipple.gs.splats.formats;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Progress;

/** SPZ: one gzip stream up to version 3, and from version 4 a zstd stream for each attribute. */
public final class SpzReader implements LayerReader {
  private static final int MAX_EXTENSION_BYTES = 1 << 24;

  /** Bytes that can be read more than once. */
  private interface Opener {
    InputStream open() throws IOException;

    default InputStream from(long position) throws IOException {
      InputStream in = open();
      try {
        in.skipNBytes(position);
        return in;
      } catch (IOException e) {
        in.close();
        throw e;
      }
    }
  }

  private record Decoded(SpzHeader header, SplatBuilder splats, ByteBuffer extensions) {
    SplatLayer layer(Path file, List<Note> notes) {
      if (header.has(SpzHeader.ANTIALIASED)) {
        splats.markAntialiased();
      }
      return splats.build(file, notes);
    }
  }

  @Override
  public String description() {
    return "SPZ";
  }

  @Override
  public Match match(Path source, String head) {
    if (head.startsWith(SpzHeader.MAGIC)) {
      return Match.SPECIFIC;
    }
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(head.getBytes(StandardCharsets.ISO_8859_1)))) {
      return new String(in.readNBytes(4), StandardCharsets.ISO_8859_1).equals(SpzHeader.MAGIC)
          ? Match.SPECIFIC
          : Match.NONE;
    } catch (IOException notWhole) {
      return !head.isEmpty() && Names.endsIn(source, "spz") ? Match.GENERAL : Match.NONE;
    }
  }

  @Override
  public Imported read(Path source, Progress progress) throws IOException {
    List<Note> notes = new ArrayList<>();
    Decoded decoded = decode(() -> Files.newInputStream(source), Files.size(source), progress);
    return SpzExtensions.axes(decoded.extensions, source, notes)
        .imported(source, decoded.layer(source, notes), notes);
  }

  /** An SPZ that lies inside a file, in the coordinates that it stores. */
  public static SplatLayer decode(byte[] spz, Path file, List<Note> notes, Progress progress)
      throws IOException {
    return decode(() -> new ByteArrayInputStream(spz), spz.length, progress).layer(file, notes);
  }

  private static Decoded decode(Opener spz, long size, Progress progress) throws IOException {
    try (InputStream in = spz.open()) {
      return in.read() == SpzHeader.MAGIC.charAt(0)
          ? zstd(spz, size, progress)
          : gzip(spz, size, progress);
    } catch (ZipException | ZstdIOException e) {
      throw new IOException("the file is damaged: " + e.getMessage(), e);
    }
  }

  private static Decoded gzip(Opener spz, long size, Progress progress) throws IOException {
    try (InputStream raw = spz.open();
        InputStream in = new GZIPInputStream(raw, 1 << 16)) {
      SpzHeader header = SpzHeader.of(Records.next(Records.Source.of(in), SpzHeader.BYTES));
      SplatBuilder splats = SplatBuilder.ofCompressed(header.count(), header.degree(), size);
      checkLength(spz, size, SpzHeader.BYTES + header.bodyBytes());
      for (int attribute = 0; attribute < header.streams(); attribute++) {
        new SpzDecoder(header, splats).read(attribute, Records.Source.of(in), progress);
      }
      // Reading to the end also checks the sum.
      ByteBuffer rest = ByteBuffer.wrap(extensionBytes(in));
      return new Decoded(header, splats, header.has(SpzHeader.EXTENDED) ? rest : rest.limit(0));
    }
  }

  /**
   * Finds a cut-off file before memory is spent on it. A gzip ends in its length, so only one that
   * ends otherwise needs unpacking twice.
   */
  private static void checkLength(Opener spz, long size, long length) throws IOException {
    try (InputStream end = spz.from(size - Integer.BYTES);
        InputStream raw = spz.open();
        InputStream in = new GZIPInputStream(raw, 1 << 16)) {
      if (Records.next(Records.Source.of(end), Integer.BYTES).getInt() != (int) length) {
        byte[] scratch = new byte[1 << 16];
        for (long left = length; left > 0; left -= scratch.length) {
          Records.Source.of(in).read(scratch, (int) Math.min(left, scratch.length));
        }
        extensionBytes(in);
      }
    }
  }

  private static byte[] extensionBytes(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_EXTENSION_BYTES + 1);
    if (bytes.length > MAX_EXTENSION_BYTES) {
      throw new IOException(
          "the file is damaged or a decompression bomb: over 16 MB follow its last splat");
    }
    return bytes;
  }

  private static Decoded zstd(Opener spz, long size, Progress progress) throws IOException {
    try (InputStream plain = spz.open()) {
      Records.Source in = Records.Source.of(plain);
      ByteBuffer start = Records.next(in, SpzHeader.PLAIN_BYTES);
      SpzHeader header = SpzHeader.of(start);
      SplatBuilder splats = SplatBuilder.ofCompressed(header.count(), header.degree(), size);
      long between = Records.unsignedInt(start, SpzHeader.BYTES) - SpzHeader.PLAIN_BYTES;
      if (between < 0 || between > MAX_EXTENSION_BYTES) {
        throw new IOException("the file is damaged: its table of streams is misplaced");
      }
      ByteBuffer extensions = Records.next(in, (int) between);
      ByteBuffer table = Records.next(in, 2 * Long.BYTES * header.streams());
      long[] starts = new long[header.streams() + 1];
      starts[0] = SpzHeader.PLAIN_BYTES + between + table.capacity();
      for (int attribute = 0; attribute < header.streams(); attribute++) {
        long packed = table.getLong();
        if (packed < 0 || table.getLong() != header.count() * header.strides()[attribute]) {
          throw new IOException("the file is damaged: its streams do not fit its count of splats");
        }
        if (packed > size - starts[attribute]) {
          throw new EOFException();
        }
        starts[attribute + 1] = starts[attribute] + packed;
      }
      for (int attribute = 0; attribute < header.streams(); attribute++) {
        try (InputStream raw = spz.from(starts[attribute]);
            InputStream stream = new ZstdInputStreamNoFinalizer(raw)) {
          new SpzDecoder(header, splats).read(attribute, Records.Source.of(stream), progress);
        }
      }
      return new Decoded(
          header, splats, header.has(SpzHeader.EXTENDED) ? extensions : extensions.limit(0));
    }
  }
}
