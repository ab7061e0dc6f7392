package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** Encodes the attributes that {@link SpzDecoder} decodes, for version 2 and later. */
record SpzEncoder(SpzHeader header, SpzWriter.Options options, SplatLayer splats) {
  void write(int attribute, OutputStream out, Progress progress) throws IOException {
    Records.Coder encoder =
        switch (attribute) {
          case 0 -> positions();
          case 1 -> bytes(List.of(SplatLayer.OPACITY), SplatWriter::opacityByte);
          case 2 -> bytes(SplatLayer.DC, dc -> SpzHeader.COLOURS.step(dc, 255));
          case 3 -> bytes(SplatLayer.SCALE, size -> SpzHeader.LOG_SIZES.step(size, 255));
          case 4 -> header.version() < 3 ? firstThree() : smallestThree();
          default -> harmonics();
        };
    Records.write(
        out,
        splats.count(),
        header.strides()[attribute],
        header.share(attribute, progress),
        encoder);
  }

  private Records.Coder positions() {
    Column[] xyz = splats.columns(PointLayer.XYZ);
    double steps = Math.scalb(1.0, header.fractionalBits());
    return (bytes, at, row) -> {
      for (int axis = 0; axis < 3; axis++) {
        long fixed = Math.round(xyz[axis].get(row) * steps);
        bytes.put(at + 3 * axis, (byte) fixed).putShort(at + 3 * axis + 1, (short) (fixed >> 8));
      }
    };
  }

  private Records.Coder bytes(List<String> names, DoubleToIntFunction code) {
    Column[] columns = splats.columns(names);
    return (bytes, at, row) -> {
      for (int k = 0; k < columns.length; k++) {
        bytes.put(at + k, (byte) code.applyAsInt(columns[k].get(row)));
      }
    };
  }

  /** Each is a byte, whose lowest bits are left zero so that it compresses. */
  private Records.Coder harmonics() {
    Column[] rest = splats.columns(SplatBuilder.restNames(splats.shDegree()));
    return (bytes, at, row) -> {
      for (int k = 0; k < rest.length; k++) {
        int bits = k < 9 ? options.spzSh1Bits() : options.spzShRestBits();
        int step = Math.clamp((int) ((rest[k].get(row) + 1) * (1 << (bits - 1)) + 0.5), 0, 256);
        bytes.put(at + k, (byte) Math.min(255, step << (8 - bits)));
      }
    };
  }

  private Records.Coder firstThree() {
    Column[] xyzw = splats.columns(SpzDecoder.XYZW);
    Range components = new Range(-1, 1);
    return (bytes, at, row) -> {
      double length = Math.copySign(SmallestThree.length(xyzw, row), xyzw[3].get(row));
      for (int k = 0; k < 3; k++) {
        bytes.put(at + k, (byte) components.step(length == 0 ? 0 : xyzw[k].get(row) / length, 255));
      }
    };
  }

  private Records.Coder smallestThree() {
    Column[] xyzw = splats.columns(SpzDecoder.XYZW);
    return (bytes, at, row) -> {
      int packed = SmallestThree.pack(xyzw, row, 2 * SpzHeader.TURN_STEPS);
      int stored = packed >>> 30;
      for (int index = 0; index < 3; index++) {
        int signed = SmallestThree.field(packed, index) - SpzHeader.TURN_STEPS;
        stored = stored << 10 | (signed < 0 ? 512 - signed : signed);
      }
      bytes.putInt(at, stored);
    };
  }
}
