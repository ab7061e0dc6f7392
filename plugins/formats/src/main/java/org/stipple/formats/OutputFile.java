package org.stipple.formats;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.stream.Stream;
import org.stipple.scene.StippleException;

/**
 * Writes a file beside its target and then moves it into place, so the target is never partly
 * written.
 */
public final class OutputFile {
  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** What fills an empty file. */
  public interface Filling {
    void fill(Path draft) throws IOException;
  }

  private OutputFile() {}

  /**
   * Makes the target's folders if need be. An existing target keeps its permissions, and a link
   * stays a link.
   */
  public static void write(Path target, Content content) {
    replace(
        target,
        draft -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
            content.writeTo(out);
          }
        });
  }

  /** The same, for what needs a file to write into. */
  public static void replace(Path target, Filling filling) {
    check(target);
    FileErrors.naming(
        target,
        () -> {
          Path real = resolve(target);
          Path draft = Drafts.beside(real);
          try {
            try (FileChannel channel =
                FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
              if (Files.exists(real)
                  && Files.getFileAttributeView(real, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(real));
              }
              filling.fill(draft);
              channel.force(true);
            }
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
            // The new name must reach the disk too. Only POSIX systems can open a folder for that.
            if (Files.getFileAttributeView(real, PosixFileAttributeView.class) != null
                && Files.isReadable(real.resolveSibling("."))) {
              try (FileChannel folder = FileChannel.open(real.resolveSibling("."))) {
                folder.force(true);
              }
            }
            return real;
          } finally {
            Files.deleteIfExists(draft);
          }
        });
  }

  /** A name that nothing in a folder has yet: the stem, a number if need be, and the ending. */
  public static Path unused(Path folder, String stem, String ending) {
    return Stream.iterate(1, n -> n + 1)
        .map(n -> folder.resolve(stem + (n == 1 ? "" : "-" + n) + ending))
        .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  /** Fails if the target cannot be written. It leaves nothing behind. */
  public static void check(Path target) {
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new StippleException(
          target, Files.isDirectory(target) ? "is a folder" : "is not a regular file");
    }
    Path folder = FileErrors.naming(target, () -> resolve(target)).getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    if (folder == null || !Files.isDirectory(folder)) {
      throw new StippleException(target, folder + " is not a folder");
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new StippleException(target, "permission denied");
    }
    Path existing = folder;
    FileErrors.naming(target, () -> Files.deleteIfExists(Files.createFile(Drafts.in(existing))));
  }

  private static Path resolve(Path target) throws IOException {
    if (Files.exists(target)) {
      return target.toRealPath();
    }
    return (Files.isSymbolicLink(target)
            ? target.resolveSibling(Files.readSymbolicLink(target))
            : target)
        .toAbsolutePath();
  }

  /** Refuses an output that would replace part of an input, or another output. */
  public static void checkApart(Path output, Stream<Path> others) {
    Path target = resolved(output);
    others
        .filter(other -> resolved(other).equals(target))
        .findFirst()
        .ifPresent(
            other -> {
              throw new StippleException(
                  output, "this command also uses that file; choose another name");
            });
  }

  private static Path resolved(Path path) {
    return Files.exists(path)
        ? FileErrors.naming(path, path::toRealPath)
        : path.toAbsolutePath().normalize();
  }
}
