package org.stipple.gs.reconstruct;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Formats;
import org.stipple.formats.OutputFile;

/** The binary COLMAP model that every tool writes, with the photos under their aliases. */
record Model(Path folder) {
  /** An image's id, pose and camera id come before its name, and each observation after it. */
  private static final int POSE_BYTES = 64;

  private static final int OBSERVATION_BYTES = 24;

  private interface Visitor {
    void image(byte[] pose, String name, int observations, byte[] bytes) throws IOException;
  }

  boolean exists() {
    return Files.isRegularFile(folder.resolve("images.bin"));
  }

  /** The photos that have a pose. */
  List<Shot> placed(List<Shot> shots) throws IOException {
    Set<String> numbers = new HashSet<>();
    visit((_, name, _, _) -> numbers.add(number(name)));
    return shots.stream().filter(shot -> numbers.contains(number(shot.alias()))).toList();
  }

  long points() throws IOException {
    try (BinaryInput in = new BinaryInput(folder.resolve("points3D.bin"))) {
      return in.next(8).getLong();
    }
  }

  /** Gives the photos their own names, in the model and in any folder of pictures beside it. */
  void rename(List<Shot> shots) throws IOException {
    Map<String, String> names =
        shots.stream().collect(Collectors.toMap(shot -> number(shot.alias()), Shot::name));
    UnaryOperator<String> own = alias -> names.getOrDefault(number(alias), alias);
    long count = placed(shots).size();
    OutputFile.write(
        folder.resolve("images.bin"),
        out -> {
          out.write(bytes(count));
          visit(
              (pose, name, observations, bytes) -> {
                out.write(pose);
                out.write((own.apply(name) + "\0").getBytes(StandardCharsets.UTF_8));
                out.write(bytes(observations));
                out.write(bytes);
              });
        });
    Path text = folder.resolve("images.txt");
    if (Files.exists(text)) {
      Files.writeString(
          text,
          Pattern.compile("(?m)(?<= )\\d+\\.(jpg|png)$")
              .matcher(Files.readString(text))
              .replaceAll(alias -> Matcher.quoteReplacement(own.apply(alias.group()))));
    }
    for (Path picture :
        files().stream()
            .filter(file -> Formats.nameOf(file).matches("\\d+\\.(jpg|png)"))
            .toList()) {
      // Aside first, since one photo's own name may be another's alias.
      Files.move(picture, Path.of(picture + ".alias"));
    }
    for (Path picture :
        files().stream().filter(file -> file.toString().endsWith(".alias")).toList()) {
      Files.move(picture, picture.resolveSibling(own.apply(Formats.nameOf(picture))));
    }
  }

  /** All its files, at any depth. */
  List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  /** InstantSplat gives every photo the first one's extension. */
  private static String number(String alias) {
    return alias.replaceFirst("\\..*", "");
  }

  private static byte[] bytes(long value) {
    return ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
  }

  private void visit(Visitor visitor) throws IOException {
    try (BinaryInput in = new BinaryInput(folder.resolve("images.bin"))) {
      for (long left = in.next(8).getLong(); left > 0; left--) {
        byte[] pose = new byte[POSE_BYTES];
        in.read(pose, pose.length);
        String name = new String(in.readUntil(0, 4096), StandardCharsets.UTF_8);
        int observations = in.checkedCount(in.next(8).getLong(), OBSERVATION_BYTES);
        byte[] bytes = new byte[observations * OBSERVATION_BYTES];
        in.read(bytes, bytes.length);
        visitor.image(pose, name, observations, bytes);
      }
    }
  }
}
