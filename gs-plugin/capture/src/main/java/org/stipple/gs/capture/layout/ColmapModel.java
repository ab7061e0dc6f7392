package org.stipple.gs.capture.layout;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Note;
import org.stipple.formats.TextInput;
import org.stipple.gs.capture.Distortion;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;
import org.stipple.scene.StippleException;

/** Reads the cameras and images of a COLMAP model, binary or text. */
public final class ColmapModel {
  /** One registered image. */
  public record Image(int id, String name, Camera camera, Distortion lens) {}

  private record Intrinsics(ColmapLens model, long width, long height, List<Double> parameters) {}

  private static final List<ColmapLens> MODELS = List.of(ColmapLens.values());

  private static final String UNDISTORT = "; colmap image_undistorter makes pinholes of any";
  private static final Pattern ANNOUNCED = Pattern.compile("Number of \\w+: (\\d{1,18})");

  private final Path camerasFile;
  private final List<Note> notes;
  private final Map<Integer, Intrinsics> cameras = new HashMap<>();
  private final List<Image> images = new ArrayList<>();

  /** Null where the observations are not wanted. */
  private final @Nullable BiConsumer<Image, long[]> observer;

  private ColmapModel(
      Path camerasFile, List<Note> notes, @Nullable BiConsumer<Image, long[]> observer) {
    this.observer = observer;
    this.notes = notes;
    this.camerasFile = camerasFile;
  }

  /** A model's file. As in COLMAP, the binary one goes before the text. */
  static Optional<Path> file(Path model, String stem) {
    return Stream.of(".bin", ".txt")
        .map(extension -> model.resolve(stem + extension))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  static boolean isBinary(Path file) {
    return file.toString().endsWith(".bin");
  }

  static List<Image> read(Path folder, List<Note> notes) {
    return read(folder, notes, null);
  }

  /** Also gives the observer the ids of the points that each image sees, where -1 is none. */
  public static List<Image> read(
      Path folder, List<Note> notes, @Nullable BiConsumer<Image, long[]> observer) {
    Path cameras = required(folder, "cameras");
    Path file = required(folder, "images");
    ColmapModel model = new ColmapModel(cameras, notes, observer);
    FileErrors.naming(
        cameras, () -> isBinary(cameras) ? model.readBinaryCameras() : model.readTextCameras());
    return FileErrors.naming(
        file, () -> isBinary(file) ? model.readBinaryImages(file) : model.readTextImages(file));
  }

  /**
   * Compares a text file's rows with the number in its header. People delete rows by hand and leave
   * the header, so too few are an error only in a file that also ends in the middle of a line.
   */
  static void checkComplete(TextInput in, Path file, int rows, List<Note> notes)
      throws IOException {
    long announced =
        in.comments().stream()
            .flatMap(comment -> ANNOUNCED.matcher(comment).results())
            .mapToLong(match -> Long.parseLong(match.group(1)))
            .findFirst()
            .orElse(0);
    String shortfall = "its header announces " + announced + " rows, and it has " + rows;
    if (rows < announced && in.endsMidLine()) {
      throw new IOException("the file is cut off: " + shortfall);
    }
    if (rows < announced) {
      notes.add(Note.warning(file + " may be cut off: " + shortfall));
    }
  }

  private static Path required(Path folder, String stem) {
    return file(folder, stem)
        .orElseThrow(
            () ->
                new StippleException(
                    folder, "the model has no " + stem + ".bin or " + stem + ".txt"));
  }

  private Map<Integer, Intrinsics> readBinaryCameras() throws IOException {
    try (BinaryInput in = new BinaryInput(camerasFile)) {
      for (int left = in.checkedCount(in.next(8).getLong(), 48); left > 0; left--) {
        ByteBuffer start = in.next(24);
        int id = start.getInt();
        int kind = start.getInt();
        long width = start.getLong();
        long height = start.getLong();
        if (kind < 0 || kind >= MODELS.size()) {
          throw new IOException("camera " + id + " has the unknown model " + kind + UNDISTORT);
        }
        cameras.put(
            id,
            new Intrinsics(
                MODELS.get(kind), width, height, doubles(in, MODELS.get(kind).parameters())));
      }
      return cameras;
    }
  }

  private Map<Integer, Intrinsics> readTextCameras() throws IOException {
    try (TextInput in = new TextInput(camerasFile)) {
      Intrinsics last = null;
      while (in.nextLine()) {
        int id = (int) in.number();
        String name = in.word();
        ColmapLens model =
            MODELS.stream()
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> in.error("unknown camera model " + name + UNDISTORT));
        last =
            new Intrinsics(
                model, (long) in.number(), (long) in.number(), numbers(in, model.parameters()));
        cameras.put(id, last);
      }
      // A cut in the whole part of the last number, a pinhole's cy, makes it at least ten times too
      // small.
      if (last != null
          && in.endsMidLine()
          && last.model().name().endsWith("PINHOLE")
          && Math.abs(last.parameters().getLast()) < last.height() / 10.0) {
        throw in.error("the file is cut off");
      }
      return cameras;
    }
  }

  private List<Image> readBinaryImages(Path file) throws IOException {
    try (BinaryInput in = new BinaryInput(file)) {
      for (int left = in.checkedCount(in.next(8).getLong(), 73); left > 0; left--) {
        add(
            in.next(4).getInt(),
            doubles(in, 7),
            in.next(4).getInt(),
            new String(in.readUntil(0, 4096), StandardCharsets.UTF_8));
        int count = in.checkedCount(in.next(8).getLong(), 24);
        if (observer == null) {
          in.skip(24L * count);
        } else {
          long[] ids = new long[count];
          for (int k = 0; k < count; k++) {
            in.skip(16);
            ids[k] = in.next(8).getLong();
          }
          observer.accept(images.getLast(), ids);
        }
      }
      return images;
    }
  }

  /**
   * Each image's line is followed by one of observations, which is often empty and then easily lost
   * in editing. So that line is known by what it holds: numbers in threes, or one word that stands
   * for them.
   */
  private List<Image> readTextImages(Path file) throws IOException {
    try (TextInput in = new TextInput(file)) {
      long imageLine = -1;
      while (in.nextLine()) {
        boolean observations =
            in.lineNumber() == imageLine + 1
                && (in.text().matches("\\p{Alpha}+") || isObservations(in));
        if (!observations) {
          add((int) in.number(), numbers(in, 7), (int) in.number(), in.rest());
          imageLine = in.lineNumber();
        } else if (observer != null) {
          long[] ids = new long[in.wordsLeft() / 3];
          for (int k = 0; k < ids.length; k++) {
            ids[k] = numbers(in, 3).getLast().longValue();
          }
          observer.accept(images.getLast(), ids);
        }
      }
      checkComplete(in, file, images.size(), notes);
      return images;
    }
  }

  /** The third of each three is a point's id, where an image's line has part of a quaternion. */
  private static boolean isObservations(TextInput in) {
    String[] words = in.text().split("\\s+", 11);
    boolean numeric = Arrays.stream(words).limit(10).allMatch(word -> word.matches("[-+\\d.eE]+"));
    return numeric
        && in.wordsLeft() % 3 == 0
        && IntStream.of(2, 5, 8)
            .allMatch(k -> k >= words.length || words[k].matches("-?\\d+(\\.0+)?"));
  }

  private void add(int id, List<Double> pose, int cameraId, String name) throws IOException {
    Intrinsics intrinsics = cameras.get(cameraId);
    if (intrinsics == null) {
      throw new IOException(
          name
              + " has camera "
              + cameraId
              + ", which "
              + camerasFile
              + " lacks; that file may be cut off");
    }
    Quaterniond rotation =
        new Quaterniond(pose.get(1), pose.get(2), pose.get(3), pose.get(0)).normalize();
    Vector3d translation = new Vector3d(pose.get(4), pose.get(5), pose.get(6));
    if (!rotation.isFinite() || !translation.isFinite()) {
      throw new IOException("the pose of " + name + " is not a rotation and a finite translation");
    }
    if (name.chars().anyMatch(Character::isISOControl)) {
      throw new IOException("the file is damaged: the name of image " + id + " is not text");
    }
    Pose toCamera = new Pose(rotation, translation);
    List<Double> values = intrinsics.parameters();
    int focals = intrinsics.model().focals;
    Camera camera =
        FileErrors.naming(
            camerasFile,
            () ->
                Shot.camera(
                    "camera " + cameraId,
                    (double) intrinsics.width(),
                    (double) intrinsics.height(),
                    values.getFirst(),
                    values.get(focals - 1),
                    values.get(focals),
                    values.get(focals + 1),
                    toCamera));
    images.add(new Image(id, name, camera, intrinsics.model().distortion(values)));
  }

  private static List<Double> doubles(BinaryInput in, int count) throws IOException {
    return Stream.generate(in.next(8 * count)::getDouble).limit(count).toList();
  }

  private static List<Double> numbers(TextInput in, int count) throws IOException {
    List<Double> values = new ArrayList<>();
    while (values.size() < count) {
      values.add(in.number());
    }
    return values;
  }
}
