package org.stipple.gs.capture.layout;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.stipple.formats.FileErrors;
import org.stipple.formats.OutputFile;

/** A NumPy array of floats, in C order. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record Npy(List<Integer> shape, float[] values) {
  static Npy read(Path file) {
    return FileErrors.naming(
        file,
        () -> {
          try (InputStream in = Files.newInputStream(file)) {
            return new NpyStream(in, Files.size(file)).whole();
          }
        });
  }

  public void write(Path file) {
    String dictionary =
        "{'descr': '<f4', 'fortran_order': False, 'shape': ("
            + shape.stream().map(size -> size + ",").collect(Collectors.joining(" "))
            + "), }";
    String header = dictionary + " ".repeat(Math.floorMod(-11 - dictionary.length(), 64)) + "\n";
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length() + 4 * values.length)
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put((NpyStream.MAGIC + "\1\0").getBytes(StandardCharsets.ISO_8859_1))
        .putChar((char) header.length())
        .put(header.getBytes(StandardCharsets.ISO_8859_1));
    bytes.asFloatBuffer().put(values);
    OutputFile.write(file, out -> out.write(bytes.array()));
  }
}
