package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.scene.Pose;

/** LLFF's poses_bounds.npy, which has a row for each photo in the order of their names. */
final class Llff implements Layout {
  private static final String NAME = "poses_bounds.npy";
  private static final int ROW = 17;

  @Override
  public List<Path> anchors(Path folder) {
    return Stream.of(folder.resolve(NAME)).filter(Files::isRegularFile).toList();
  }

  @Override
  public Optional<Path> anchorOf(Path file) {
    return Optional.of(file).filter(_ -> file.endsWith(NAME));
  }

  @Override
  public Reconstruction read(Path file, @Nullable Path chosen, List<Note> notes)
      throws IOException {
    Path root = Folders.parent(file);
    Npy array = Npy.read(file);
    if (array.shape().size() != 2 || array.shape().getLast() != ROW) {
      throw new IOException(
          "the array has the shape " + array.shape() + ", and LLFF's has rows of 17");
    }
    int count = array.shape().getFirst();
    PhotoFolder photos = new PhotoFolder(root, chosen);
    List<String> names = names(photos, count);
    List<Shot> shots = new ArrayList<>();
    for (int view = 0; view < count; view++) {
      float[] row = Arrays.copyOfRange(array.values(), ROW * view, ROW * (view + 1));
      String name = names.get(view);
      // Three rows of five: the axes down, right and back, the centre, and then height, width and
      // focal length.
      Pose toWorld =
          Shot.pose(
              (r, c) -> c < 2 ? row[5 * r + 1 - c] : c == 2 ? -row[5 * r + 2] : row[5 * r + 3],
              name);
      shots.add(Shot.of(name, Shot.centred(name, row[9], row[4], row[14], toWorld.inverse())));
    }
    return new Reconstruction(
        root,
        photos,
        shots,
        Set.of(Reconstruction.Trait.CAMERA_TO_WORLD),
        Colmap.pointsNear(root, notes));
  }

  /**
   * Where some photos are missing, the numbers in the others' names may still say which row each
   * has.
   */
  private static List<String> names(PhotoFolder photos, int count) throws IOException {
    List<List<String>> listings =
        photos.listings().stream()
            .map(files -> files.stream().map(Formats::nameOf).toList())
            .toList();
    List<String> names =
        new ArrayList<>(
            IntStream.range(0, count).mapToObj(view -> Shot.numbered(view, count)).toList());
    if (listings.isEmpty()) {
      return names;
    }
    List<String> there =
        listings.stream()
            .filter(listing -> listing.size() == count)
            .findFirst()
            .orElse(listings.getFirst());
    if (there.size() == count) {
      return there;
    }
    TreeMap<Integer, String> numbered = new TreeMap<>();
    there.stream()
        .filter(name -> name.matches("\\D*\\d{1,9}\\D*"))
        .forEach(name -> numbered.put(Integer.valueOf(name.replaceAll("\\D", "")), name));
    int first = numbered.isEmpty() || numbered.lastKey() < count ? 0 : numbered.firstKey();
    if (numbered.size() < there.size()
        || numbered.lastKey() - first >= count
        || (first > 1 && numbered.lastKey() - first < count - 1)) {
      throw new IOException(
          "it has "
              + count
              + " poses for "
              + there.size()
              + " photos, and their names do not say which goes with which");
    }
    String pattern = there.getFirst();
    int digits = pattern.replaceAll("\\D", "").length();
    for (int view = 0; view < count; view++) {
      names.set(
          view,
          numbered.getOrDefault(
              first + view,
              pattern.replaceFirst(
                  "\\d+", String.format(Locale.ROOT, "%0" + digits + "d", first + view))));
    }
    return names;
  }
}
