package org.stipple.formats.film;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFile;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.Setting;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Keyframe;
import org.stipple.scene.view.StillRenderer;

/** A film's settings, and its way into an MP4 or a folder of numbered PNGs. */
public record Film(
    @Setting(value = "Pixels across. An MP4 rounds it up to an even number.", min = 1, max = 8192)
        int width,
    @Setting(value = "Pixels down.", min = 1, max = 8192) int height,
    @Setting(value = "Frames a second.", min = 1, max = 240) int fps,
    @Setting("Leave the background clear. Only numbered PNGs can.") boolean transparent) {
  public static final Film DEFAULT = new Film(1920, 1080, 30, false);

  /** The longest, in seconds. */
  public static final double LONGEST = 3600;

  /** Where a film went, and what users should know. */
  public record Written(Path path, int frames, List<Note> notes) {}

  /** Fails now, before long work, if it could not be written there. Returns where it would go. */
  public Path check(Path target) {
    boolean mp4 = Stills.ends(target, "mp4");
    if (mp4 && transparent) {
      throw new StippleException(
          target, "an MP4 cannot be transparent; name a folder, for numbered PNGs");
    }
    if (!mp4 && Stills.ends(target, "[a-z]\\w{1,3}") && !Files.isDirectory(target)) {
      throw new StippleException(
          target,
          "cannot write this format; end the name in .mp4, or name a folder for numbered PNGs");
    }
    if (mp4 && Ffmpeg.version().isPresent()) {
      OutputFile.check(target);
      return target;
    }
    Path folder =
        mp4
            ? target.resolveSibling(Formats.nameOf(target).replaceFirst("\\.\\w+$", "-frames"))
            : target;
    FrameFolder.check(folder);
    return folder;
  }

  /** The target is replaced whole or not at all. */
  public Written write(
      StillRenderer.Studio studio, CameraPath path, Path target, Progress progress) {
    Path place = check(target);
    boolean mp4 = Stills.ends(place, "mp4");
    int across = mp4 ? width + width % 2 : width;
    int down = mp4 ? height + height % 2 : height;
    List<Keyframe> frames = path.frames(fps);
    IntFunction<Picture> draw =
        frame -> {
          progress.advance(
              "Frame " + (frame + 1) + " of " + frames.size(), (double) frame / frames.size());
          return studio
              .take(frames.get(frame).eye(across, down), false, progress.silent())
              .picture();
        };
    if (mp4) {
      OutputFile.replace(
          place,
          draft -> Ffmpeg.encode(draw, frames.size(), new Film(across, down, fps, false), draft));
    } else {
      FrameFolder.write(draw, frames.size(), transparent, place);
    }
    return new Written(
        place,
        frames.size(),
        place.equals(target)
            ? List.of()
            : List.of(
                Note.warning(
                    "ffmpeg is not installed, so the film is numbered PNGs in "
                        + place
                        + ". With ffmpeg on the PATH it is an MP4.")));
  }
}
