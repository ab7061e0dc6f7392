package org.stipple.formats.film;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.stipple.formats.OnExit;
import org.stipple.scene.Picture;
import org.stipple.scene.Probe;

/** The ffmpeg on the PATH, which makes MP4s. */
public final class Ffmpeg implements Probe {
  @Override
  public String name() {
    return "ffmpeg";
  }

  @Override
  public Result run() {
    Optional<String> version = version();
    return new Result(
        version.isPresent(),
        version.orElse("not on the PATH, so films are numbered PNGs"),
        Map.of());
  }

  static Optional<String> version() {
    try {
      Process process = new ProcessBuilder("ffmpeg", "-version").redirectErrorStream(true).start();
      List<String> lines = process.inputReader().lines().toList();
      return lines.stream()
          .findFirst()
          .filter(_ -> process.onExit().join().exitValue() == 0)
          .map(line -> line.replaceFirst(" Copyright.*", ""));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The colours are marked as sRGB, so that players show what the viewport does. */
  static void encode(IntFunction<Picture> draw, int frames, Film film, Path file)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                String.format(
                        Locale.ROOT,
                        "ffmpeg -y -loglevel error -f rawvideo -pix_fmt bgr0 -s %dx%d -r %d -i - -vf scale=out_color_matrix=bt709:flags=accurate_rnd -pix_fmt yuv420p"
                            + " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -crf 17 -q:v 2 -preset fast -movflags +faststart -f mp4",
                        film.width(),
                        film.height(),
                        film.fps())
                    .split(" ")));
    command.add("file:" + file.toAbsolutePath());
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    CompletableFuture<String> said =
        CompletableFuture.supplyAsync(
            () -> process.inputReader().lines().collect(Collectors.joining(" ")),
            Thread::startVirtualThread);
    // Left alone, it would finish a film that is cut short.
    Runnable stop = () -> process.destroyForcibly().onExit().join();
    try (OnExit _ = new OnExit(stop)) {
      boolean fed = feed(draw, frames, process);
      if (process.onExit().join().exitValue() != 0 || !fed) {
        throw new IOException("ffmpeg failed: " + said.join());
      }
    } finally {
      stop.run();
    }
  }

  /** False if it stopped listening, in which case it says why itself. */
  private static boolean feed(IntFunction<Picture> draw, int frames, Process process) {
    try (OutputStream in = process.getOutputStream()) {
      for (int frame = 0; frame < frames; frame++) {
        int[] rgb = draw.apply(frame).rgb();
        ByteBuffer bytes = ByteBuffer.allocate(4 * rgb.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(rgb);
        in.write(bytes.array());
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
