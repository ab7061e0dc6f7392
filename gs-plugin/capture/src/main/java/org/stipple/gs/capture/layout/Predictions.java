package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.zip.Unzipped;
import org.stipple.gs.capture.DepthMap;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;

/** A network's arrays: VGGT's predictions.npz, or Depth Anything 3's results.npz. */
final class Predictions implements Layout {
  /** The names that one tool or the other gives an array. */
  private static final List<String> DEPTH = List.of("depth");

  private static final List<String> POSES = List.of("extrinsic", "extrinsics");
  private static final List<String> INTRINSICS = List.of("intrinsic", "intrinsics");
  private static final List<String> PICTURES = List.of("images", "image");
  private static final List<String> CONFIDENCE = List.of("depth_conf", "conf");

  /** One that is cut off has lost its list of arrays, so the name counts too. */
  private static boolean isNamed(Path file) {
    return Formats.nameOf(file).toLowerCase(Locale.ROOT).endsWith(".npz");
  }

  @Override
  public List<Path> anchors(Path folder) {
    return Stream.of("", "exports/npz", "exports/mini_npz")
        .map(inner -> Folders.named(folder.resolve(inner), ".*(predictions|results).*\\.npz"))
        .filter(files -> !files.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** VGGT's demo puts its GLB, which has no focal lengths, beside the arrays. */
  @Override
  public Optional<Path> anchorOf(Path file) {
    return isNamed(file)
        ? Optional.of(file)
        : Formats.nameOf(file).matches("glbscene_.*\\.glb")
            ? anchors(Folders.parent(file)).stream().findFirst()
            : Optional.empty();
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path photos, List<Note> notes)
      throws IOException {
    List<PointMaps.Frame> frames;
    try (ZipFile zip = Unzipped.open(file)) {
      frames = frames(zip);
    }
    Path root =
        Folders.outwards(Folders.parent(file)).stream()
            .filter(folder -> !Formats.nameOf(folder).matches("exports|(mini_)?npz"))
            .findFirst()
            .orElseThrow();
    return new Reconstruction(
        root,
        new PhotoFolder(root, photos),
        PointMaps.shots(frames, file),
        Set.of(Reconstruction.Trait.UNNAMED),
        progress -> PointMaps.cloud(frames, file, notes, progress));
  }

  private static List<PointMaps.Frame> frames(ZipFile zip) throws IOException {
    NpyStream depths = required(zip, DEPTH);
    NpyStream poseArray = required(zip, POSES);
    int matrix =
        poseArray.shape.size() > 1 && poseArray.shape.get(poseArray.shape.size() - 2) == 4
            ? 16
            : 12;
    int views = (int) (poseArray.count() / matrix);
    List<Integer> sides =
        depths.shape.size() > 3 && depths.shape.getLast() == 1
            ? depths.shape.subList(0, depths.shape.size() - 1)
            : depths.shape;
    if (sides.size() < 2 || views == 0 || depths.count() == 0) {
      throw new IOException(
          "its depths have the shape " + depths.shape + " and its poses " + poseArray.shape);
    }
    int width = sides.getLast();
    int height = sides.get(sides.size() - 2);
    double pixels = (double) width * height;
    float[] poses = poseArray.whole().values();
    float[] k = sized(required(zip, INTRINSICS), 9.0 * views).whole().values();
    NpyStream pictures = open(zip, PICTURES);
    NpyStream confidences = open(zip, CONFIDENCE);
    List<PointMaps.Frame> frames = new ArrayList<>();
    for (int view = 0; view < views; view++) {
      String name = Shot.numbered(view, views);
      int start = view * matrix;
      Camera camera =
          Shot.camera(
              "view " + view,
              width,
              height,
              k[9 * view],
              k[9 * view + 4],
              k[9 * view + 2],
              k[9 * view + 5],
              Shot.pose((row, column) -> poses[start + 4 * row + column], "view " + view));
      frames.add(
          unpadded(
              name,
              camera,
              slice(depths, pixels, views),
              pictures == null ? null : picture(pictures, width, height, views),
              confidences == null ? null : slice(confidences, pixels, views)));
    }
    return frames;
  }

  /**
   * VGGT has a plane of floats for each channel, and Depth Anything 3 the bytes of one pixel after
   * another.
   */
  private static Picture picture(NpyStream array, int width, int height, int views)
      throws IOException {
    float[] values = slice(array, 3.0 * width * height, views);
    boolean interleaved = array.shape.getLast() == 3;
    int along = interleaved ? 3 : 1;
    int across = interleaved ? 1 : width * height;
    float full = array.type.equals("u1") ? 255 : 1;
    int[] rgb = new int[width * height];
    Arrays.setAll(
        rgb,
        i ->
            Picture.pack(
                values[along * i] / full,
                values[along * i + across] / full,
                values[along * i + 2 * across] / full));
    return new Picture(width, height, rgb);
  }

  /**
   * VGGT pads pictures of unequal sizes with white, evenly on both sides, and makes up depths
   * there.
   */
  private static PointMaps.Frame unpadded(
      String name,
      Camera camera,
      float[] z,
      @Nullable Picture picture,
      float @Nullable [] confidence) {
    int full = camera.width();
    int left = picture == null ? 0 : padding(picture.rgb(), full, 1, camera.height(), full);
    int top = picture == null ? 0 : padding(picture.rgb(), camera.height(), full, full, 1);
    Camera inner = camera.framed(full - 2 * left, camera.height() - 2 * top, left, top);
    int[] pixels =
        IntStream.range(0, inner.width() * inner.height())
            .map(i -> (top + i / inner.width()) * full + left + i % inner.width())
            .toArray();
    return new PointMaps.Frame(
        Shot.of(name, inner),
        DepthMap.ofNetwork(inner, Column.of(z).gather(pixels).toFloats()),
        picture == null
            ? null
            : new Picture(
                inner.width(),
                inner.height(),
                Arrays.stream(pixels).map(i -> picture.rgb()[i]).toArray()),
        confidence == null ? null : Column.of(confidence).gather(pixels).toFloats());
  }

  /**
   * How many rows or columns at each end are padding: as many are white at the one as at the other,
   * and they leave a whole number of the network's patches. An object on white is hardly ever so
   * exact.
   */
  private static int padding(int[] rgb, int lines, int step, int length, int along) {
    IntPredicate white =
        line -> IntStream.range(0, length).allMatch(i -> rgb[line * step + i * along] == 0xffffff);
    long before = IntStream.range(0, lines).takeWhile(white).count();
    long after = IntStream.range(0, lines).takeWhile(line -> white.test(lines - 1 - line)).count();
    return before == after && before < lines && before % 7 == 0 ? (int) before : 0;
  }

  private static float[] slice(NpyStream array, double each, int views) throws IOException {
    if (array.fortran) {
      throw new IOException(
          "an array of " + array.shape + " is in Fortran order; save it in C order");
    }
    return sized(array, each * views).read(each);
  }

  private static NpyStream sized(NpyStream array, double count) throws IOException {
    if (array.count() != count) {
      throw new IOException(
          "its arrays do not go together: one has the shape %s where %.0f values are due"
              .formatted(array.shape, count));
    }
    return array;
  }

  private static NpyStream required(ZipFile zip, List<String> names) throws IOException {
    NpyStream array = open(zip, names);
    if (array == null) {
      throw new IOException(
          "it has no array named "
              + String.join(" or ", names)
              + ", as VGGT's and Depth Anything 3's have");
    }
    return array;
  }

  /** The stream closes with the zip. */
  private static @Nullable NpyStream open(ZipFile zip, List<String> names) throws IOException {
    for (String name : names) {
      ZipEntry entry = zip.getEntry(name + ".npy");
      if (entry != null) {
        return new NpyStream(zip.getInputStream(entry), entry.getSize());
      }
    }
    return null;
  }
}
