package org.stipple.gs.capture.layout;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a NumPy array of numbers as floats, a piece at a time and in the order in which it is
 * stored.
 */
final class NpyStream {
  static final String MAGIC = "\u0093NUMPY";
  private static final int MAX_HEADER = 1 << 16;
  private static final int PIECE = 1 << 13;

  final List<Integer> shape;
  final boolean fortran;

  /** As NumPy names it: {@code f4} or {@code u1}, for example. */
  final String type;

  private final InputStream in;
  private final ByteOrder order;
  private final int bytes;

  /** The stream's size bounds what its header may announce. */
  NpyStream(InputStream in, long size) throws IOException {
    this.in = in;
    String start = text(8);
    if (!start.startsWith(MAGIC)) {
      throw new IOException("not a NumPy array");
    }
    ByteBuffer length = next(start.charAt(6) == 1 ? 2 : 4).order(ByteOrder.LITTLE_ENDIAN);
    String header =
        text(Math.clamp(length.limit() == 2 ? length.getChar() : length.getInt(), 0, MAX_HEADER));
    shape =
        Pattern.compile("\\d+")
            .matcher(field(header, "shape", "\\(([^)]*)\\)"))
            .results()
            .map(match -> (int) Double.parseDouble(match.group()))
            .toList();
    String descr = field(header, "descr", "'([^']*)'");
    if (!descr.matches("[<>|=](f[248]|u1)")) {
      throw new IOException("the array holds " + descr + ", not floats or bytes");
    }
    order = descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    type = descr.substring(1);
    bytes = type.charAt(1) - '0';
    fortran =
        field(header, "fortran_order", "(\\w+)").equals("True")
            && shape.stream().filter(side -> side > 1).count() > 1;
    if (count() * bytes > size - 8 - length.limit() - header.length()) {
      throw new IOException(
          "the file is cut off or damaged: its %,d bytes cannot hold an array of %s"
              .formatted(size, shape));
    }
  }

  double count() {
    return shape.stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b);
  }

  float[] read(double count) throws IOException {
    if (count > Integer.MAX_VALUE - 16) {
      throw new IOException("the array has more than the limit of 2,147,483,631 values");
    }
    float[] values = new float[(int) count];
    for (long from = 0; from < values.length; from += PIECE) {
      int length = (int) Math.min(PIECE, values.length - from);
      ByteBuffer piece = next(length * bytes).order(order);
      for (int i = (int) from; i < from + length; i++) {
        values[i] =
            switch (bytes) {
              case 1 -> Byte.toUnsignedInt(piece.get());
              case 2 -> Float.float16ToFloat(piece.getShort());
              case 4 -> piece.getFloat();
              default -> (float) piece.getDouble();
            };
      }
    }
    return values;
  }

  /** All of it, in C order. */
  Npy whole() throws IOException {
    float[] stored = read(count());
    if (!fortran) {
      return new Npy(shape, stored);
    }
    float[] values = new float[stored.length];
    for (int from = 0; from < stored.length; from++) {
      int to = 0;
      for (int axis = 0, rest = from; axis < shape.size(); rest /= shape.get(axis++)) {
        to = to * shape.get(axis) + rest % shape.get(axis);
      }
      values[to] = stored[from];
    }
    return new Npy(shape, values);
  }

  private ByteBuffer next(int length) throws IOException {
    byte[] next = in.readNBytes(length);
    if (next.length < length) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(next);
  }

  private String text(int length) throws IOException {
    return StandardCharsets.ISO_8859_1.decode(next(length)).toString();
  }

  private static String field(String header, String key, String value) throws IOException {
    Matcher matcher = Pattern.compile("'" + key + "':\\s*" + value).matcher(header);
    if (!matcher.find()) {
      throw new IOException("the array's header has no " + key);
    }
    return matcher.group(1);
  }
}
