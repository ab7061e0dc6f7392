package org.stipple.formats.film;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stipple.formats.Drafts;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.OnExit;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Pictures;
import org.stipple.scene.Picture;
import org.stipple.scene.StippleException;

/**
 * A film as numbered PNGs. They are written into a folder beside the target, which takes its place
 * when all are there.
 */
final class FrameFolder {
  private static final Pattern FRAME = Pattern.compile("frame-\\d{6}\\.png");

  private FrameFolder() {}

  /** Only an earlier film's frames may be replaced. */
  static void check(Path folder) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new StippleException(folder, "is not a folder");
    }
    if (FileErrors.naming(folder, () -> files(folder)).stream()
        .anyMatch(
            file -> !FRAME.matcher(Formats.nameOf(file)).matches() || !Files.isRegularFile(file))) {
      throw new StippleException(
          folder, "holds other files than a film's frames; name a new folder");
    }
    OutputFile.check(folder.resolve("frame-000001.png"));
  }

  static void write(IntFunction<Picture> draw, int frames, boolean transparent, Path folder) {
    FileErrors.naming(
        folder,
        () -> {
          Path real = Files.exists(folder) ? folder.toRealPath() : folder;
          Path draft = Files.createDirectory(Drafts.beside(real));
          try {
            fill(draw, frames, transparent, draft);
            check(real);
            if (!Files.exists(real)) {
              return Files.move(draft, real);
            }
            // The folder itself stays, since a shell or another program may be in it.
            for (Path old : files(real)) {
              Files.delete(old);
            }
            for (Path frame : files(draft)) {
              Files.move(frame, real.resolve(frame.getFileName()));
            }
            return real;
          } finally {
            for (Path left : files(draft)) {
              Files.delete(left);
            }
            Files.deleteIfExists(draft);
          }
        });
  }

  /** A few frames are compressed while the next is drawn. */
  private static void fill(
      IntFunction<Picture> draw, int frames, boolean transparent, Path folder) {
    int threads = Math.min(8, Runtime.getRuntime().availableProcessors());
    try (ExecutorService pool = Executors.newFixedThreadPool(threads);
        OnExit _ = new OnExit(() -> abandon(pool, folder))) {
      Deque<CompletableFuture<Void>> writing = new ArrayDeque<>();
      for (int frame = 0; frame < frames; frame++) {
        BufferedImage image = Stills.image(draw.apply(frame), transparent);
        Path file = folder.resolve(String.format(Locale.ROOT, "frame-%06d.png", frame + 1));

        writing.add(CompletableFuture.runAsync(() -> Pictures.write(image, "png", file), pool));
        while (writing.size() > (frame == frames - 1 ? 0 : threads)) {
          writing.remove().join();
        }
      }
    }
  }

  private static void abandon(ExecutorService pool, Path folder) {
    pool.close();
    FileErrors.naming(folder, () -> files(folder)).stream().map(Path::toFile).forEach(File::delete);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files.toList();
    }
  }
}
