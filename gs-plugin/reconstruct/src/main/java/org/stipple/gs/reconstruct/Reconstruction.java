package org.stipple.gs.reconstruct;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.OutputFolder;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/**
 * One run of a tool, from photos or a video to a capture.
 *
 * @param frames the most that a video gives
 * @param output a new or empty folder, which is written only when all has gone well
 */
public record Reconstruction(Source source, Installation installation, int frames, Path output) {
  public static final int FRAMES = 24;
  public static final int MOST_FRAMES = 1000;

  /** This many photos are worth a capture, even if they are the smaller part. */
  private static final int ENOUGH = 6;

  /**
   * What came of it.
   *
   * @param unplaced the photos that the capture lacks, which the notes name too
   */
  public record Result(int placed, List<String> unplaced, int points, List<Note> notes) {}

  /** {@code log} gets the tool's lines, from any thread. */
  public Result run(Consumer<String> log, Progress progress) {
    OutputFolder.check(output);
    return FileErrors.naming(
        source.origin(),
        () -> {
          try (Workshop shop = new Workshop(log, progress)) {
            return run(shop, progress);
          }
        });
  }

  private Result run(Workshop shop, Progress progress) throws IOException {
    double start = source.isVideo() ? 0.2 : 0;
    List<Path> photos =
        source.isVideo()
            ? Video.frames(source.files().getFirst(), frames, shop, progress.part(0, start))
            : source.files();
    List<Shot> shots =
        Shot.copy(
            photos, shop.folder().resolve(Workshop.IMAGES), progress.part(start, start + 0.03));
    shots.forEach(shot -> shop.say(shot.alias() + " is " + shot.name()));
    List<Note> notes = new ArrayList<>(source.notes());
    Model model =
        place(shop, shots, notes, progress.part(start + 0.03, 0.98))
            .orElseThrow(() -> apart(List.of()));

    List<Shot> placed;
    int points;
    try {
      placed = model.placed(shots);
      if (placed.size() < 2 || (placed.size() < ENOUGH && 2 * placed.size() < shots.size())) {
        throw apart(placed);
      }
      model.rename(placed);
      points = publish(shop, model, placed, progress.part(0.98, 1));
    } catch (IOException e) {
      throw failed("what it wrote cannot be read (" + FileErrors.cause(e) + ")");
    }
    List<String> unplaced =
        shots.stream().filter(shot -> !placed.contains(shot)).map(Shot::name).toList();
    if (!unplaced.isEmpty()) {
      notes.add(
          Note.warning(
              unplaced.size()
                  + " of "
                  + shots.size()
                  + " photos could not be placed, and the capture lacks them: "
                  + Source.names(unplaced)
                  + (source.isVideo()
                      ? ". More frames may join them to the rest."
                      : ". Photos taken between them and the rest may join them.")));
    }
    return new Result(placed.size(), unplaced, points, notes);
  }

  private Optional<Model> place(
      Workshop shop, List<Shot> shots, List<Note> notes, Progress progress) throws IOException {
    Optional<Model> model;
    try {
      model =
          switch (installation.tool()) {
            case MAST3R ->
                Optional.of(new Networks(installation, shop, progress).mast3r(shots, notes));
            case VGGT -> Optional.of(new Networks(installation, shop, progress).vggt());
            case COLMAP -> new Colmap(installation, shop, shots, source.isVideo()).place(progress);
          };
    } catch (Runner.Failure e) {
      throw failed(String.valueOf(e.getMessage()));
    }
    if (model.filter(one -> !one.exists()).isPresent()) {
      throw failed("it ended without writing any cameras");
    }
    return model;
  }

  /** Lays the capture out and reads it, before it goes to the output. Returns its points' count. */
  private int publish(Workshop shop, Model model, List<Shot> placed, Progress progress)
      throws IOException {
    Path capture = shop.folder().resolve("capture");
    Path images = Files.createDirectories(capture.resolve(Workshop.IMAGES));
    for (Shot shot : placed) {
      Files.move(
          shop.folder().resolve(Workshop.IMAGES).resolve(shot.alias()),
          images.resolve(shot.name()));
    }
    String sparse = installation.tool() == Tool.MAST3R ? "sparse_" + placed.size() : "sparse";
    Files.deleteIfExists(model.folder().resolve("project.ini"));
    Files.move(model.folder(), Files.createDirectory(capture.resolve(sparse)).resolve("0"));
    Files.write(capture.resolve("reconstruct.log"), shop.log());
    int points;
    try {
      points = CaptureReader.capture(capture, new ArrayList<>(), progress).points().count();
    } catch (StippleException e) {
      throw failed(
          "what it wrote cannot be read ("
              + String.valueOf(e.getMessage()).replace(capture + File.separator, "")
              + ")");
    }
    if (points == 0) {
      throw apart(List.of());
    }
    progress.advance("Writing the capture", 1);
    OutputFolder.write(
        output,
        draft -> {
          for (Path file : new Model(capture).files()) {
            Path target = draft.resolve(capture.relativize(file));
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            Files.move(file, target);
          }
        });
    return points;
  }

  private StippleException apart(List<Shot> placed) {
    return new StippleException(
        source.origin(),
        installation.tool().title()
            + (placed.size() < 2
                ? " found no photos that overlap enough to be placed"
                : " could place only "
                    + Source.names(placed.stream().map(Shot::name).toList())
                    + "; the other photos overlap them too little")
            + (source.isVideo()
                ? ". Take more frames from the video, or film again, walking slowly around the scene and not turning on the spot"
                : ". Take more photos of the same scene, a step apart and not from one spot, so that each shares most of its view with the next"));
  }

  private StippleException failed(String how) {
    boolean memory = how.matches("(?is).*(out of memory|bad_alloc|MemoryError|code 137\\b).*");
    return new StippleException(
        source.origin(),
        installation.tool().title()
            + " failed: "
            + how
            + (memory
                ? ". It seems to have run out of memory; try fewer photos"
                : ". Check that it runs by itself, and with 'stipple doctor' that the right one is found")
            + (installation.tool().isNetwork()
                ? ", or use COLMAP, which needs no GPU"
                : ", or use another tool"));
  }
}
