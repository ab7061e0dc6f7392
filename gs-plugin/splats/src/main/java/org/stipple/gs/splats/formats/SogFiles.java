package org.stipple.gs.splats.formats;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.ngengine.webp.decoder.DecodedWebP;
import org.ngengine.webp.decoder.WebPDecodeException;
import org.ngengine.webp.decoder.WebPDecoder;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.mesh.LocalFiles;

/** The files of a SOG, in a zip or in a folder. Failures name the file inside. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
final class SogFiles implements Closeable {
  static final String META = "meta.json";

  /** Room for a picture's tables and metadata, and for the rows that fill it up. */
  private static final int SLACK = 1 << 20;

  private final Path path;
  private final @Nullable ZipFile zip;
  private final String metaName;

  private SogFiles(Path path, @Nullable ZipFile zip, String metaName) {
    this.path = path;
    this.zip = zip;
    this.metaName = metaName;
  }

  static SogFiles beside(Path meta) {
    return new SogFiles(meta, null, Formats.nameOf(meta));
  }

  /** The SOG may lie in a folder of the zip. */
  static SogFiles zipped(Path file) throws IOException {
    try {
      ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
      return new SogFiles(
          file,
          zip,
          zip.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.equals(META) || name.endsWith("/" + META))
              .min(Comparator.comparingInt(String::length))
              .orElse(META));
    } catch (ZipException e) {
      throw new IOException("the zip is cut off or damaged: " + e.getMessage(), e);
    }
  }

  byte[] meta(int limit) throws IOException {
    String name = metaName.substring(metaName.lastIndexOf('/') + 1);
    return inside(name, () -> read(name, limit));
  }

  /** What a picture takes on the disk. Fails if it is missing, cut off or no WebP. */
  long storedBytes(String name) throws IOException {
    return inside(
        name,
        () -> {
          try (InputStream in = open(name)) {
            ByteBuffer start = Records.next(Records.Source.of(in), 12);
            if (!new String(start.array(), StandardCharsets.ISO_8859_1).matches("(?s)RIFF.*WEBP")) {
              throw new IOException("not a WebP picture");
            }
            if (Records.unsignedInt(start, 4) > size(name) - 8) {
              throw new EOFException();
            }
          }
          return zip == null
              ? size(name)
              : Math.clamp(entry(zip, name).getCompressedSize(), 0, Files.size(path));
        });
  }

  /** A picture of at least and of about at most so many pixels. They are data, and left as is. */
  DecodedWebP picture(String name, long least, long most) throws IOException {
    long limit = Math.min(4 * (most + SLACK), Integer.MAX_VALUE - 16);
    return inside(
        name,
        () -> {
          byte[] file = read(name, limit);
          if (isLossy(file)) {
            throw new IOException("it is a lossy WebP, which has spoilt the data in it");
          }
          try {
            DecodedWebP picture =
                WebPDecoder.decode(
                    file,
                    bytes -> {
                      if (bytes > limit) {
                        throw new TooLarge();
                      }
                      return ByteBuffer.allocate(bytes);
                    });
            if (picture.rgba.remaining() < 4 * least) {
              throw new IOException("it has too few pixels for " + least + " splats");
            }
            return picture;
          } catch (WebPDecodeException e) {
            throw e.getCause() instanceof TooLarge
                ? bomb()
                : new IOException("the picture is damaged: " + e.getMessage(), e);
          }
        });
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }

  private byte[] read(String name, long limit) throws IOException {
    long size = size(name);
    if (size < 0 || size > limit) {
      throw bomb();
    }
    try (InputStream in = open(name)) {
      byte[] bytes = Records.next(Records.Source.of(in), (int) size).array();
      CRC32 sum = new CRC32();
      sum.update(bytes);
      if (zip != null && sum.getValue() != entry(zip, name).getCrc()) {
        throw new IOException("it is damaged: its checksum is wrong");
      }
      return bytes;
    }
  }

  private InputStream open(String name) throws IOException {
    return zip == null
        ? Files.newInputStream(LocalFiles.find(path, name))
        : zip.getInputStream(entry(zip, name));
  }

  private long size(String name) throws IOException {
    return zip == null ? Files.size(LocalFiles.find(path, name)) : entry(zip, name).getSize();
  }

  private ZipEntry entry(ZipFile archive, String name) throws IOException {
    ZipEntry entry = archive.getEntry(metaName.substring(0, metaName.lastIndexOf('/') + 1) + name);
    if (entry == null) {
      throw new NoSuchFileException(name);
    }
    return entry;
  }

  /** Whether one of its chunks, each a name, a size and an even number of bytes, says so. */
  private static boolean isLossy(byte[] webp) {
    ByteBuffer bytes = ByteBuffer.wrap(webp).order(ByteOrder.LITTLE_ENDIAN);
    long at = 12;
    while (at + 8 <= webp.length) {
      if (new String(webp, (int) at, 4, StandardCharsets.ISO_8859_1).equals("VP8 ")) {
        return true;
      }
      at += 8 + ((Records.unsignedInt(bytes, (int) at + 4) + 1) & ~1L);
    }
    return false;
  }

  private static IOException bomb() {
    return new IOException("it is damaged or a decompression bomb: it is far too large");
  }

  private static <T> T inside(String name, FileErrors.Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (IOException e) {
      throw new IOException(name + ": " + FileErrors.cause(e), e);
    }
  }

  /** Stops the decoder, whose allocator can throw nothing checked. */
  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
