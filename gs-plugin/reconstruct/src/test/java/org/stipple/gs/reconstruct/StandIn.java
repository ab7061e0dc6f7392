package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stands in for Python running a network's script. It takes that script's arguments, finds the
 * photos by its rules, and writes a real run's files under their names.
 */
public final class StandIn {
  private static final Set<String> INIT_GEO =
      Set.of(
          "--source_path",
          "--model_path",
          "--ckpt_path",
          "--device",
          "--batch_size",
          "--image_size",
          "--schedule",
          "--lr",
          "--niter",
          "--min_conf_thr",
          "--llffhold",
          "--n_views",
          "--focal_avg",
          "--conf_aware_ranking",
          "--co_vis_dsp",
          "--depth_thre",
          "--infer_video");
  private static final Set<String> DEMO_COLMAP =
      Set.of(
          "--scene_dir",
          "--seed",
          "--use_ba",
          "--max_reproj_error",
          "--shared_camera",
          "--camera_type",
          "--vis_thresh",
          "--query_frame_num",
          "--max_query_pts",
          "--fine_tracking",
          "--conf_thres_value");

  private StandIn() {}

  /** The real run's folder, the confidence that VGGT has in it, and then Python's arguments. */
  public static void main(String[] words) throws IOException {
    List<String> all = List.of(words);
    boolean mast3r = all.get(3).endsWith("init_geo.py");
    need(
        all.stream()
            .filter(word -> word.startsWith("--"))
            .allMatch((mast3r ? INIT_GEO : DEMO_COLMAP)::contains),
        "unrecognized arguments");
    UnaryOperator<String> value = flag -> all.contains(flag) ? all.get(all.indexOf(flag) + 1) : "";
    Path scene = Path.of(value.apply(mast3r ? "--source_path" : "--scene_dir"));
    List<String> photos = names(scene.resolve("images"));
    List<String> real = names(Path.of(words[0], "images"));
    need(photos.size() == real.size(), "the real run had another number of photos");
    if (mast3r) {
      need(
          all.contains("--infer_video") && all.contains("--model_path"),
          "it would hold photos out");
      need(Files.exists(Path.of(value.apply("--ckpt_path"))), "no weights");
      need(value.apply("--n_views").equals("" + photos.size()), "wrong --n_views");
      System.out.println(">> Inference...");
      System.err.print("  0%|     | 0/6\r 50%|###  | 3/6\r100%|#####| 6/6\n");
      String suffix = photos.getFirst().replaceFirst("[^.]*", "");
      copy(
          Path.of(words[0], "sparse_3"),
          scene.resolve("sparse_3"),
          real,
          photos.stream().map(name -> name.replaceFirst("\\..*", suffix)).toList());
    } else {
      System.out.println("Model loaded");
      copy(Path.of(words[0], "sparse"), scene.resolve("sparse"), real, photos);
      String threshold = value.apply("--conf_thres_value");
      writePoints(
          scene.resolve("sparse"),
          Double.parseDouble(words[1])
              >= (threshold.isEmpty() ? 5 : Double.parseDouble(threshold)));
    }
  }

  private static void need(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> String.valueOf(file.getFileName())).sorted().toList();
    }
  }

  private static void copy(Path from, Path to, List<String> real, List<String> photos)
      throws IOException {
    Files.createDirectories(to);
    Pattern any =
        Pattern.compile(real.stream().map(Pattern::quote).collect(Collectors.joining("|")));
    UnaryOperator<String> renamed =
        text -> any.matcher(text).replaceAll(name -> photos.get(real.indexOf(name.group())));
    for (String name : names(from)) {
      Path file = from.resolve(name);
      if (Files.isDirectory(file)) {
        copy(file, to.resolve(name), real, photos);
      } else {
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(
            to.resolve(renamed.apply(name)),
            name.startsWith("images.") ? renamed.apply(bytes) : bytes,
            StandardCharsets.ISO_8859_1);
      }
    }
  }

  /** The real run was kept without its points3D.bin, whose points are the rows of its PLY. */
  private static void writePoints(Path model, boolean confident) throws IOException {
    byte[] ply = Files.readAllBytes(model.resolve("points.ply"));
    int count = confident ? 100_000 : 0;
    ByteBuffer rows =
        ByteBuffer.wrap(ply, ply.length - 16 * count, 16 * count).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer out =
        ByteBuffer.allocate(8 + 51 * count).order(ByteOrder.LITTLE_ENDIAN).putLong(count);
    for (int id = 1; id <= count; id++) {
      out.putLong(id)
          .putDouble(rows.getFloat())
          .putDouble(rows.getFloat())
          .putDouble(rows.getFloat());
      out.put(rows.get()).put(rows.get()).put(rows.get()).putDouble(-1).putLong(0);
      var _ = rows.get();
    }
    Files.write(model.resolve("points3D.bin"), out.array());
  }
}
