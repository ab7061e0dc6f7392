package org.stipple.gs.splats.formats;

import static org.stipple.gs.splats.formats.Records.unsigned;

import java.io.IOException;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** Decodes the attributes of an SPZ, each of which has all splats before the next begins. */
final class SpzDecoder {
  /** SPZ has w last. */
  static final List<String> XYZW = List.of("rot_1", "rot_2", "rot_3", "rot_0");

  private final SpzHeader header;
  private final SplatBuilder splats;

  SpzDecoder(SpzHeader header, SplatBuilder splats) {
    this.header = header;
    this.splats = splats;
  }

  void read(int attribute, Records.Source in, Progress progress) throws IOException {
    Records.Block decoder =
        switch (attribute) {
          case 0 -> positions();
          case 1 -> bytes(List.of(SplatLayer.OPACITY), SplatBuilder::logitOfByte);
          case 2 -> bytes(SplatLayer.DC, b -> SpzHeader.COLOURS.at(b, 255));
          case 3 -> bytes(SplatLayer.SCALE, b -> SpzHeader.LOG_SIZES.at(b, 255));
          case 4 -> header.version() < 3 ? firstThree() : smallestThree();
          default ->
              bytes(SplatBuilder.restNames(splats.degree()), b -> SpzHeader.HARMONICS.at(b, 255));
        };
    Records.readBlocks(
        in,
        splats.count(),
        header.strides()[attribute],
        header.share(attribute, progress),
        decoder);
  }

  private Records.Coder positions() {
    Column.Builder[] xyz = splats.columns(PointLayer.XYZ);
    boolean halves = header.version() == 1;
    double step = Math.scalb(1.0, -header.fractionalBits());
    return (bytes, at, row) -> {
      for (int axis = 0; axis < 3; axis++) {
        int fixed = at + 3 * axis;
        xyz[axis].set(
            row,
            halves
                ? Float.float16ToFloat(bytes.getShort(at + 2 * axis))
                : step * (bytes.getShort(fixed + 1) << 8 | unsigned(bytes, fixed)));
      }
    };
  }

  /** Columns of a byte each. */
  private Records.Block bytes(List<String> names, IntToDoubleFunction meaning) {
    return ByteColumns.decoder(
        splats.columns(names), IntStream.range(0, names.size()).toArray(), meaning);
  }

  private Records.Coder firstThree() {
    Column.Builder[] xyzw = splats.columns(XYZW);
    return (bytes, at, row) -> {
      double squares = 0;
      for (int k = 0; k < 3; k++) {
        double value = unsigned(bytes, at + k) / 127.5 - 1;
        xyzw[k].set(row, value);
        squares += value * value;
      }
      xyzw[3].set(row, Math.sqrt(Math.max(0, 1 - squares)));
    };
  }

  private Records.Coder smallestThree() {
    Column.Builder[] xyzw = splats.columns(XYZW);
    return (bytes, at, row) -> {
      int stored = bytes.getInt(at);
      int packed = stored >>> 30;
      for (int index = 0; index < 3; index++) {
        // A sign bit, and nine bits of size.
        int field = SmallestThree.field(stored, index);
        packed = packed << 10 | (SpzHeader.TURN_STEPS + (field < 512 ? field : 512 - field));
      }
      SmallestThree.unpack(packed, 2 * SpzHeader.TURN_STEPS, xyzw, row);
    };
  }
}
