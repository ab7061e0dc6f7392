package org.stipple.application;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A PLY's columns, read and written with none of the product's code. */
record Cloud(Map<String, double[]> columns) {
  static Cloud read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String header =
        new String(bytes, 0, Math.min(bytes.length, 8192), StandardCharsets.ISO_8859_1)
            .split("end_header\n", 2)[0];
    int rows = Integer.parseInt(header.replaceFirst("(?s).*element vertex (\\d+).*", "$1"));
    List<String[]> properties =
        header
            .lines()
            .takeWhile(line -> !line.startsWith("element face"))
            .filter(line -> line.startsWith("property"))
            .map(line -> line.split(" ", -1))
            .toList();
    ByteBuffer data =
        ByteBuffer.wrap(bytes)
            .order(ByteOrder.LITTLE_ENDIAN)
            .position(header.length() + "end_header\n".length());
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (int row = 0; row < rows; row++) {
      for (String[] property : properties) {
        columns.computeIfAbsent(property[2], _ -> new double[rows])[row] =
            switch (property[1]) {
              case "uchar" -> Byte.toUnsignedInt(data.get());
              case "float" -> data.getFloat();
              default -> data.getDouble();
            };
      }
    }
    return new Cloud(columns);
  }

  /** Each row has x, y and z, then red, green and blue, then any other values. */
  static Path write(Path file, List<double[]> rows, String... others) throws IOException {
    String properties =
        Stream.of(
                Stream.of(
                    "float x", "float y", "float z", "uchar red", "uchar green", "uchar blue"),
                Arrays.stream(others).map(name -> "float " + name))
            .flatMap(some -> some)
            .map(property -> "property " + property + "\n")
            .collect(Collectors.joining());
    return Files.writeString(
        file,
        "ply\nformat ascii 1.0\nelement vertex "
            + rows.size()
            + "\n"
            + properties
            + "end_header\n"
            + rows.stream()
                .map(
                    row ->
                        IntStream.range(0, row.length)
                            .mapToObj(
                                k ->
                                    k / 3 == 1
                                        ? String.valueOf((int) row[k])
                                        : String.valueOf((float) row[k]))
                            .collect(Collectors.joining(" ", "", "\n")))
                .collect(Collectors.joining()));
  }

  double[] column(String name) {
    return columns.get(name);
  }

  IntStream rows() {
    return IntStream.range(0, column("x").length);
  }

  double[] position(int row) {
    return new double[] {column("x")[row], column("y")[row], column("z")[row]};
  }

  static double distance(double[] a, double[] b) {
    return Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
  }
}
