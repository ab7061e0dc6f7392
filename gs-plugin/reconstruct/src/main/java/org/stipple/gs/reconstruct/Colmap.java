package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.formats.BinaryInput;
import org.stipple.scene.Progress;

/**
 * Places the photos with COLMAP, on the CPU. It tries harder only while some are left over, since
 * looser settings also find more wrong matches, and keeps the sound model with the most photos.
 */
final class Colmap {
  /** Features are found at this size, which is also the most that training takes by default. */
  private static final int SIDE = 1600;

  /** Matching takes time by the square of their number, and many photos overlap well. */
  private static final int FEW = 30;

  private static final int FEWEST_POINTS = 50;
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  /** Finding features takes about a gigabyte for each thread. */
  private static final int FEATURE_THREADS = Math.min(THREADS, 6);

  /** How features are found and matched, and the share of the progress bar that it gets. */
  private record Search(String features, String matching, double from, double to) {}

  private static final List<Search> SEARCHES =
      List.of(
          new Search("", "", 0, 0.7),
          new Search("peak_threshold 0.002", "guided_matching 1", 0.7, 1));

  /** Two photos make a point and a model, and the first pair may lie one behind the other. */
  private static final String FEW_PHOTOS = "min_model_size 2 tri_ignore_two_view_tracks 0 ";

  private static final List<String> MAPPERS =
      List.of(
          FEW_PHOTOS,
          FEW_PHOTOS
              + "init_min_num_inliers 30 init_min_tri_angle 4 init_max_forward_motion 1 abs_pose_min_num_inliers 12 abs_pose_min_inlier_ratio 0.15");

  private final ColmapProgram program;
  private final Workshop shop;
  private final List<Shot> shots;
  private final boolean inOrder;

  /** COLMAP's tolerances are in a photo's own pixels, and must grow with those that it shrinks. */
  private final double pixel;

  private Optional<Model> best = Optional.empty();
  private int placed;
  private int crashes;

  /** {@code inOrder} says that each photo is next to the one before, as a video's frames are. */
  Colmap(Installation installation, Workshop shop, List<Shot> shots, boolean inOrder) {
    program = new ColmapProgram(installation, shop, shots.size());
    this.shop = shop;
    this.shots = shots;
    this.inOrder = inOrder;
    pixel =
        Math.max(
            1,
            shots.stream()
                    .map(shot -> shot.lens().size())
                    .mapToInt(size -> Math.max(size.width(), size.height()))
                    .average()
                    .orElseThrow()
                / SIDE);
  }

  /** Empty if no two photos fit together. */
  Optional<Model> place(Progress progress) throws IOException {
    for (Search search : SEARCHES.subList(0, shots.size() > FEW ? 1 : 2)) {
      Progress part = progress.part(search.from, search.to);
      String name = "search" + SEARCHES.indexOf(search);
      String database = "--database_path " + name + ".db ";
      findFeatures(database + search.features, part.part(0, 0.25));
      program.run(
          inOrder && shots.size() > FEW ? "sequential_matcher" : "exhaustive_matcher",
          database
              + search.matching
              + " use_gpu 0 num_threads "
              + THREADS
              + " block_size "
              + Math.max(4, THREADS)
              + " max_error "
              + 4 * pixel,
          "Matching the photos",
          part.part(0.25, 0.8));
      for (int mapper = 0; mapper < MAPPERS.size(); mapper++) {
        map(
            database + MAPPERS.get(mapper),
            name + "-" + mapper,
            part.part(0.8 + 0.1 * mapper, 0.9 + 0.1 * mapper));
        shop.say(placed + " of " + shots.size() + " photos are placed.");
        if (placed == shots.size()) {
          return best;
        }
      }
    }
    return best;
  }

  /** A few photos cannot each find a focal length, so those of one lens share it. */
  private void findFeatures(String options, Progress progress) throws IOException {
    Map<Shot.Lens, List<String>> lenses =
        shots.stream()
            .collect(
                Collectors.groupingBy(
                    Shot::lens,
                    LinkedHashMap::new,
                    Collectors.mapping(Shot::alias, Collectors.toList())));
    double done = 0;
    for (Map.Entry<Shot.Lens, List<String>> group : lenses.entrySet()) {
      Shot.Lens lens = group.getKey();
      Files.write(shop.folder().resolve("lens.txt"), group.getValue());
      double share = (double) group.getValue().size() / shots.size();
      program.run(
          "feature_extractor",
          options
              + " --image_path images --image_list_path lens.txt camera_model SIMPLE_RADIAL single_camera 1 use_gpu 0 num_threads "
              + FEATURE_THREADS
              + " max_image_size "
              + SIDE
              + (lens.focal() > 0
                  ? " camera_params "
                      + lens.focal()
                      + ","
                      + lens.size().width() / 2.0
                      + ","
                      + lens.size().height() / 2.0
                      + ",0"
                  : ""),
          "Finding features",
          progress.part(done, done + share));
      done += share;
    }
  }

  private void map(String options, String name, Progress progress) throws IOException {
    Path models = Files.createDirectory(shop.folder().resolve(name));
    String tolerances =
        Stream.of(
                "init_max_error",
                "filter_max_reproj_error",
                "tri_merge_max_reproj_error",
                "tri_complete_max_reproj_error")
            .map(option -> " " + option + " " + 4 * pixel)
            .collect(Collectors.joining("", " abs_pose_max_error " + 12 * pixel, ""));
    try {
      program.run(
          "mapper",
          options
              + tolerances
              + " num_threads "
              + THREADS
              + " --image_path images --output_path "
              + name,
          "Placing the photos",
          progress);
    } catch (Runner.Failure e) {
      // Finding no model is a failure to it. A bad first pair can crash it, where the next try
      // works.
      boolean crashed =
          !String.valueOf(e.getMessage()).matches("(?is).*failed to create.*sparse model.*");
      if (crashed && ++crashes == MAPPERS.size() && best.isEmpty()) {
        throw e;
      }
    }
    for (int number = 0; Files.isDirectory(models.resolve("" + number)); number++) {
      Model model = new Model(models.resolve("" + number));
      int count = model.placed(shots).size();
      if (count > placed && isSound(model)) {
        placed = count;
        best = Optional.of(model);
      }
    }
  }

  /**
   * A repeated pattern can match two photos wrongly. Such a model has few points, or a lens past
   * the limits that COLMAP itself holds to once it has 20 photos.
   */
  private static boolean isSound(Model model) throws IOException {
    try (BinaryInput in = new BinaryInput(model.folder().resolve("cameras.bin"))) {
      for (long left = in.next(8).getLong(); left > 0; left--) {
        in.skip(8);
        long width = in.next(8).getLong();
        double side = (double) Math.max(width, in.next(8).getLong());
        double focal = in.next(8).getDouble() / side;
        in.skip(16);
        if (!(focal > 0.1 && focal < 10 && Math.abs(in.next(8).getDouble()) < 1)) {
          return false;
        }
      }
    }
    return model.points() >= FEWEST_POINTS;
  }
}
