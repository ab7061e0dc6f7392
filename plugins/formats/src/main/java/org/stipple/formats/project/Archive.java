package org.stipple.formats.project;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/**
 * The entries of a project's zip, each checked against its sum. One that has lost its directory is
 * read from the start, as far as it goes.
 */
final class Archive implements AutoCloseable {
  /** Where in the file the first entry's name lies. */
  static final int FIRST_NAME = 30;

  private static final int LARGEST_MANIFEST = 1 << 28;

  /** Deflate cannot do better. */
  private static final int BEST_RATIO = 1100;

  private static final Pattern OUTSIDE =
      Pattern.compile("(?s)[/\\\\].*|.*:.*|(.*[/\\\\])?\\.\\.([/\\\\].*)?");

  private final Path file;
  private final @Nullable ZipFile zip;

  Archive(Path file) throws IOException {
    this.file = file;
    // This names the cause, if it cannot be opened at all.
    Files.newInputStream(file).close();
    zip = open(file);
    try {
      for (ZipEntry entry : zip == null ? List.<ZipEntry>of() : zip.stream().toList()) {
        check(entry);
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  boolean isWhole() {
    return zip != null;
  }

  /** Empty if it is missing or damaged. */
  Optional<byte[]> text(String name) throws IOException {
    List<byte[]> found = new ArrayList<>();
    visit(
        Set.of(name),
        (entry, in) -> {
          if (entry.getSize() >= 0 && entry.getSize() <= LARGEST_MANIFEST) {
            read(entry, in, ScalarType.UINT8, (int) entry.getSize())
                .ifPresent(column -> found.add(column.toBytes()));
          }
        });
    return found.stream().findFirst();
  }

  /** Leaves out those that are missing or damaged. */
  Map<Manifest.Entry, Column> columns(Collection<Manifest.Entry> wanted, Progress progress)
      throws IOException {
    Map<String, Manifest.Entry> byName =
        wanted.stream()
            .collect(
                Collectors.toMap(Manifest.Entry::name, Function.identity(), (first, _) -> first));
    double total = 1 + byName.values().stream().mapToDouble(Manifest.Entry::bytes).sum();
    if (zip != null
        && byName.keySet().stream()
                .map(zip::getEntry)
                .filter(Objects::nonNull)
                .mapToDouble(ZipEntry::getSize)
                .sum()
            > Runtime.getRuntime().maxMemory()) {
      throw new OutOfMemoryError();
    }
    Map<Manifest.Entry, Column> columns = new ConcurrentHashMap<>();
    AtomicLong done = new AtomicLong();
    visit(
        byName.keySet(),
        (entry, in) -> {
          Manifest.Entry named = Objects.requireNonNull(byName.get(entry.getName()));
          progress.advance("Reading", done.getAndAdd(named.bytes()) / total);
          if (named.rows() >= 0 && named.bytes() == entry.getSize()) {
            read(entry, in, named.type(), named.rows())
                .ifPresent(column -> columns.put(named, column));
          }
        });
    return columns;
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }

  private interface Visitor {
    void visit(ZipEntry entry, InputStream in) throws IOException;
  }

  private void visit(Set<String> names, Visitor visitor) throws IOException {
    ZipFile whole = zip;
    if (whole != null) {
      whole.stream().filter(entry -> names.contains(entry.getName())).toList().parallelStream()
          .forEach(
              entry -> {
                try (InputStream in = whole.getInputStream(entry)) {
                  visitor.visit(entry, in);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      return;
    }
    try (ZipInputStream in =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      for (int left = names.size(); left > 0; ) {
        ZipEntry entry = in.getNextEntry();
        left = entry == null ? 0 : left;
        if (entry != null && names.contains(entry.getName())) {
          visitor.visit(entry, in);
          left--;
        }
      }
    } catch (ZipException | EOFException | IllegalArgumentException _) {
      // What was not reached is reported as missing.
    }
  }

  private static Optional<Column> read(ZipEntry entry, InputStream in, ScalarType type, int rows)
      throws IOException {
    CRC32 sum = new CRC32();
    try {
      return Optional.of(Column.read(type, rows, new CheckedInputStream(in, sum)))
          .filter(_ -> sum.getValue() == entry.getCrc());
    } catch (ZipException | EOFException _) {
      return Optional.empty();
    }
  }

  private void check(ZipEntry entry) throws IOException {
    if (OUTSIDE.matcher(entry.getName()).matches()) {
      throw new IOException(
          "the project has an entry with a path outside the archive: " + entry.getName());
    }
    if (entry.getCompressedSize() > Files.size(file)
        || entry.getSize() / (entry.getMethod() == ZipEntry.STORED ? 1 : BEST_RATIO)
            > entry.getCompressedSize()) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the project's entry %s claims %,d bytes, which the file cannot hold",
              entry.getName(),
              entry.getSize()));
    }
  }

  private static @Nullable ZipFile open(Path file) throws IOException {
    try {
      return new ZipFile(file.toFile());
    } catch (ZipException | EOFException _) {
      return null;
    }
  }
}
