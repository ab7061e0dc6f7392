package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stipple.formats.film.Ffmpeg;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * Takes frames from a video with ffmpeg, in two passes: one to choose them, and one to save them.
 */
final class Video {
  private static final Pattern DURATION = Pattern.compile("Duration: (\\d+):(\\d+):([\\d.]+)");
  private static final Pattern RATE = Pattern.compile("Video: .* ([\\d.]+) fps");

  private final Path file;
  private final Workshop shop;

  /** For the progress bar alone, and 0 until ffmpeg has said them. */
  private volatile double seconds;

  private volatile double rate;

  private Video(Path file, Workshop shop) {
    this.file = file;
    this.shop = shop;
  }

  /** PNG files in the working folder, upright, and named by their numbers in the video. */
  static List<Path> frames(Path file, int count, Workshop shop, Progress progress)
      throws IOException {
    if (!new Ffmpeg().run().works()) {
      throw new StippleException(
          file,
          "a video needs ffmpeg, which is not on the PATH. Install it (apt install ffmpeg, brew install ffmpeg, or ffmpeg.org), or give photos");
    }
    try {
      Video video = new Video(file, shop);
      return video.save(video.choose(count, progress.part(0, 0.5)), progress.part(0.5, 1));
    } catch (Runner.Failure e) {
      throw new StippleException(
          file,
          "the video cannot be read: "
              + e.getMessage()
              + ". Check that it plays, and copy or export it again",
          e);
    }
  }

  private int[] choose(int count, Progress progress) {
    FrameChoice choice = new FrameChoice();
    shop.read(
        command(
            "info",
            "scale=" + FrameChoice.SIDE + ":" + FrameChoice.SIDE + ":flags=area",
            "-pix_fmt",
            "gray",
            "-f",
            "rawvideo",
            "-"),
        this::hear,
        in -> {
          byte[] grey = new byte[FrameChoice.SIDE * FrameChoice.SIDE];
          for (int frame = 0; in.readNBytes(grey, 0, grey.length) == grey.length; frame++) {
            choice.add(grey);
            progress.report(
                "Looking for sharp frames", seconds * rate > frame ? frame / (seconds * rate) : 0);
          }
        });
    int[] chosen = choice.choose(count);
    if (chosen.length < 2) {
      throw new StippleException(
          file, "the picture does not move. Film the scene while you walk slowly around it");
    }
    return chosen;
  }

  private List<Path> save(int[] chosen, Progress progress) throws IOException {
    progress.advance("Saving the frames", 0);
    Path folder = Files.createDirectory(shop.folder().resolve("frames"));
    shop.run(
        command(
            "error",
            "select='"
                + anyOf(chosen, 0, chosen.length)
                + "',scale=iw*sar:ih:flags=bicubic+accurate_rnd+full_chroma_int,setsar=1",
            "-pix_fmt",
            "rgb24",
            "-compression_level",
            "3",
            "-frames:v",
            String.valueOf(chosen.length),
            "frames/%d.png"),
        _ -> {});
    List<Path> frames = new ArrayList<>();
    for (int i = 0; i < chosen.length; i++) {
      frames.add(
          Files.move(
              folder.resolve((i + 1) + ".png"),
              folder.resolve(String.format(Locale.ROOT, "frame-%06d.png", chosen[i]))));
    }
    return frames;
  }

  /**
   * It may open only files, whatever the video names. A frame a second, in and out, stops ffmpeg
   * from dropping or repeating any, in a way that all its releases know.
   */
  private List<String> command(String level, String filter, String... output) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "ffmpeg",
                "-nostdin",
                "-hide_banner",
                "-nostats",
                "-loglevel",
                level,
                "-protocol_whitelist",
                "file"));
    command.addAll(
        List.of(
            "-i",
            "file:" + file.toAbsolutePath(),
            "-map",
            "0:V:0",
            "-vf",
            "yadif=deint=interlaced," + filter + ",setpts=N/TB",
            "-r",
            "1"));
    command.addAll(List.of(output));
    return command;
  }

  /** The sum is balanced, since ffmpeg limits an expression's depth. */
  private static String anyOf(int[] frames, int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1
        ? "eq(n," + frames[from] + ")"
        : "(" + anyOf(frames, from, middle) + "+" + anyOf(frames, middle, to) + ")";
  }

  private void hear(String line) {
    Matcher duration = DURATION.matcher(line);
    if (duration.find()) {
      seconds =
          3600 * Double.parseDouble(duration.group(1))
              + 60 * Double.parseDouble(duration.group(2))
              + Double.parseDouble(duration.group(3));
    }
    Matcher fps = RATE.matcher(line);
    if (rate == 0 && fps.find()) {
      rate = Double.parseDouble(fps.group(1));
    }
  }
}
