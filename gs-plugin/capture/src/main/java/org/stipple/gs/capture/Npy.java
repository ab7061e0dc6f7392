package org.stipple.gs.capture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.FileErrors;
import org.stipple.formats.OutputFile;

/** A NumPy array of floats, in C order. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
record Npy(List<Integer> shape, float[] values) {
  private static final String MAGIC = "\u0093NUMPY";

  static Npy read(Path file) {
    return FileErrors.naming(
        file,
        () -> {
          try (BinaryInput in = new BinaryInput(file)) {
            String start = text(in, 8);
            if (!start.startsWith(MAGIC)) {
              throw new IOException("not a NumPy array");
            }
            String header =
                text(
                    in,
                    in.checkedCount(
                        start.charAt(6) == 1 ? in.next(2).getChar() : in.next(4).getInt(), 1));
            List<Integer> shape =
                Pattern.compile("\\d{1,9}")
                    .matcher(field(header, "shape", "\\(([^)]*)\\)"))
                    .results()
                    .map(match -> Integer.valueOf(match.group()))
                    .toList();
            String type = field(header, "descr", "'([^']*)'");
            if (!type.matches("<f[248]")) {
              throw new IOException("the array holds " + type + ", not little-endian floats");
            }
            if (field(header, "fortran_order", "(\\w+)").equals("True")
                && shape.stream().filter(size -> size > 1).count() > 1) {
              throw new IOException("the array is in Fortran order; save it in C order");
            }
            int bytes = type.charAt(2) - '0';
            float[] values =
                new float
                    [in.checkedCount(
                        (long) shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b),
                        bytes)];
            for (int i = 0; i < values.length; i++) {
              ByteBuffer next = in.next(bytes);
              values[i] =
                  bytes == 4
                      ? next.getFloat()
                      : bytes == 8
                          ? (float) next.getDouble()
                          : Float.float16ToFloat(next.getShort());
            }
            return new Npy(shape, values);
          }
        });
  }

  void write(Path file) {
    String dictionary =
        "{'descr': '<f4', 'fortran_order': False, 'shape': ("
            + shape.stream().map(size -> size + ",").collect(Collectors.joining(" "))
            + "), }";
    String header = dictionary + " ".repeat(Math.floorMod(-11 - dictionary.length(), 64)) + "\n";
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length() + 4 * values.length)
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put((MAGIC + "\1\0").getBytes(StandardCharsets.ISO_8859_1))
        .putChar((char) header.length())
        .put(header.getBytes(StandardCharsets.ISO_8859_1));
    bytes.asFloatBuffer().put(values);
    OutputFile.write(file, out -> out.write(bytes.array()));
  }

  private static String text(BinaryInput in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.read(bytes, length);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static String field(String header, String key, String value) throws IOException {
    Matcher matcher = Pattern.compile("'" + key + "':\\s*" + value).matcher(header);
    if (!matcher.find()) {
      throw new IOException("the array's header has no " + key);
    }
    return matcher.group(1);
  }
}
