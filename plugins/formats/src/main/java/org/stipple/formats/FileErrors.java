package org.stipple.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.stipple.scene.StippleException;

/** Turns input and output failures into plain messages that name the file. */
public final class FileErrors {
  /** Work on a file. */
  public interface Work<T> {
    T run() throws IOException;
  }

  private FileErrors() {}

  public static <T> T naming(Path file, Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new StippleException(file, cause(e), e);
    } catch (UncheckedIOException e) {
      throw new StippleException(file, cause(Objects.requireNonNull(e.getCause())), e);
    }
  }

  /** What went wrong, without the file's name. */
  public static String cause(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException e -> e.getFile() + " is in the way";
      case EOFException _ -> "the file is cut off";
      case CharacterCodingException _ -> "not UTF-8 text";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }
}
