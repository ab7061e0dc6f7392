package org.stipple.formats.zip;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.stipple.formats.Drafts;
import org.stipple.formats.Formats;
import org.stipple.scene.Progress;

/**
 * Unpacks zips into scratch folders, which last as long as the program, since photos are read when
 * they are needed.
 */
public final class Unzipped {
  private static final String MAGIC = "PK\3\4";
  private static final int MAX_ENTRIES = 200_000;

  /** Real photos and arrays pack to a tenth at best. A small zip may do as it likes. */
  private static final int MAX_RATIO = 100;

  private static final long SMALL_BYTES = 100 << 20;

  /** What macOS adds to a zip. */
  private static final Pattern LITTER = Pattern.compile("(^|/)(__MACOSX/|\\._|\\.DS_Store$)");

  private record Version(Path file, long size, FileTime changed) {}

  private static final Map<Version, Path> FOLDERS = new ConcurrentHashMap<>();

  private Unzipped() {}

  /** Whether a file that starts so is a zip. */
  public static boolean isZip(String head) {
    return head.startsWith(MAGIC);
  }

  /** Opens a zip, unless it would unpack to far more than it could honestly hold. */
  public static ZipFile open(Path file) throws IOException {
    ZipFile zip;
    try {
      zip = new ZipFile(file.toFile(), Charset.forName("IBM437"));
    } catch (ZipException e) {
      throw new IOException("the zip is cut off or damaged (" + e.getMessage() + ")", e);
    }
    double bytes = zip.stream().mapToDouble(ZipEntry::getSize).sum();
    if (zip.size() > MAX_ENTRIES
        || bytes > Math.max(SMALL_BYTES, (double) MAX_RATIO * Files.size(file))) {
      int entries = zip.size();
      zip.close();
      throw new IOException(
          String.format(
              Locale.ROOT,
              "it would unpack to %,.0f bytes in %,d files; the limits are %d times its own size and %,d files",
              bytes,
              entries,
              MAX_RATIO,
              MAX_ENTRIES));
    }
    return zip;
  }

  /** A folder with the zip's own name and its content. */
  public static Path folder(Path file, Progress progress) throws IOException {
    Version version =
        new Version(file.toRealPath(), Files.size(file), Files.getLastModifiedTime(file));
    Path known = FOLDERS.get(version);
    if (known != null && Files.isDirectory(known)) {
      return known;
    }
    try (ZipFile zip = open(file)) {
      Path folder = Files.createDirectory(Drafts.scratch().resolve(Formats.nameOf(file)));
      try {
        List<? extends ZipEntry> entries =
            zip.stream().filter(entry -> !LITTER.matcher(entry.getName()).find()).toList();
        for (int k = 0; k < entries.size(); k++) {
          progress.advance("Unpacking", (double) k / entries.size());
          unpack(zip, entries.get(k), folder);
        }
      } catch (IOException | RuntimeException e) {
        Drafts.delete(folder);
        throw e;
      }
      FOLDERS.put(version, folder);
      return folder;
    }
  }

  private static void unpack(ZipFile zip, ZipEntry entry, Path folder) throws IOException {
    String name = entry.getName().replace('\\', '/');
    if (name.endsWith("/")) {
      return;
    }
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      Path target = folder.resolve(name).normalize();
      if (!target.startsWith(folder) || target.equals(folder)) {
        throw new ZipException("it lies outside the zip's own folder");
      }
      Files.createDirectories(Objects.requireNonNull(target.getParent()));
      try (OutputStream out = Files.newOutputStream(target)) {
        for (long left = entry.getSize(); left > 0; left -= 1 << 20) {
          int length = (int) Math.min(left, 1 << 20);
          byte[] bytes = in.readNBytes(length);
          if (bytes.length < length) {
            throw new EOFException();
          }
          out.write(bytes);
        }
      }
      if (in.read() >= 0 || in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException("it fails its check");
      }
    } catch (ZipException | EOFException | InvalidPathException e) {
      throw new IOException(
          "the zip's entry "
              + name
              + " is damaged ("
              + Objects.requireNonNullElse(e.getMessage(), "it is cut off")
              + ")",
          e);
    }
  }
}
