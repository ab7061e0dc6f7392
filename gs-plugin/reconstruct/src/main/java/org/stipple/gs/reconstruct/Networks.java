package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** Runs InstantSplat's {@code init_geo.py} or VGGT's {@code demo_colmap.py}. */
final class Networks {
  /** A line with which a script starts a stage, and the share of its time that the stage takes. */
  private record Stage(String line, String activity, double from, double to) {}

  private static final List<Stage> STAGES =
      List.of(
          new Stage(">> Inference", "Comparing pairs of photos", 0.15, 0.6),
          new Stage(">> Global alignment", "Aligning the pairs", 0.6, 0.9),
          new Stage(">> Calculate the co-visibility", "Thinning the points", 0.9, 1),
          new Stage("Model loaded", "Running the network", 0.5, 0.9),
          new Stage("Converting to COLMAP", "Writing the points", 0.9, 1));

  private static final Pattern BAR = Pattern.compile("(\\d{1,3})%\\|");

  private final Installation installation;
  private final Workshop shop;
  private final Progress progress;
  private Stage stage = new Stage("", "Loading the network", 0, 0);

  Networks(Installation installation, Workshop shop, Progress progress) {
    this.installation = installation;
    this.shop = shop;
    this.progress = progress;
  }

  /** The flags are those of InstantSplat's own script for new photos, which holds none out. */
  Model mast3r(List<Shot> shots, List<Note> notes) throws IOException {
    // It stacks the photos in one array, and writes one size for all.
    Map<Pictures.Size, List<Shot>> bySize =
        shots.stream()
            .collect(
                Collectors.groupingBy(
                    shot -> shot.lens().size(), LinkedHashMap::new, Collectors.toList()));
    List<Shot> alike = Collections.max(bySize.values(), Comparator.comparingInt(List::size));
    String rule = "InstantSplat takes photos of one size only; VGGT and COLMAP take any";
    if (alike.size() < 2) {
      throw new StippleException("No two photos have the same size. " + rule + ".");
    }
    if (alike.size() < shots.size()) {
      notes.add(
          Note.warning(rule + ". Those of " + alike.getFirst().lens().size() + " were used."));
    }
    for (Shot shot : shots) {
      if (!alike.contains(shot)) {
        Files.delete(shop.folder().resolve(Workshop.IMAGES).resolve(shot.alias()));
      }
    }
    run(
        "--source_path",
        ".",
        "--model_path",
        "model",
        "--ckpt_path",
        installation.weights().toString(),
        "--n_views",
        String.valueOf(alike.size()),
        "--focal_avg",
        "--co_vis_dsp",
        "--conf_aware_ranking",
        "--infer_video");
    return new Model(shop.folder().resolve("sparse_" + alike.size() + "/0"));
  }

  /** Its usual threshold of confidence can leave no point at all. */
  Model vggt() throws IOException {
    Model model = new Model(shop.folder().resolve("sparse"));
    run("--scene_dir", ".");
    if (model.exists() && model.points() == 0) {
      shop.say("VGGT was sure of no point, and is run again with a lower threshold.");
      run("--scene_dir", ".", "--conf_thres_value", "1.5");
    }
    return model;
  }

  private void run(String... arguments) {
    // With -u, Python's lines come as they are written.
    List<String> command = new ArrayList<>(installation.command());
    command.add(1, "-u");
    command.addAll(List.of(arguments));
    progress.advance(stage.activity, stage.from);
    shop.run(command, this::hear);
  }

  private void hear(String line) {
    Matcher bar = BAR.matcher(line);
    if (bar.find()) {
      progress
          .part(stage.from, stage.to)
          .report(stage.activity, Integer.parseInt(bar.group(1)) / 100.0);
    }
    for (Stage next : STAGES) {
      if (line.startsWith(next.line)) {
        stage = next;
        progress.report(stage.activity, stage.from);
      }
    }
  }
}
