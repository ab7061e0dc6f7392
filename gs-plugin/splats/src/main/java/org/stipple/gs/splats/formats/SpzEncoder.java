package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.ByteColumns.Steps;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/** Encodes the attributes that {@link SpzDecoder} decodes, for version 2 and later. */
final class SpzEncoder {
  private final SpzHeader header;
  private final SpzWriter.Options options;
  private final SplatLayer splats;

  /** In SPZ's axes. The harmonics only change sign, which is done on the way to spare a copy. */
  private final SplatLayer turned;

  /** The splats are in a PLY's axes. */
  SpzEncoder(SpzHeader header, SpzWriter.Options options, SplatLayer splats) {
    this.header = header;
    this.options = options;
    this.splats = splats;
    String[] rest = SplatBuilder.restNames(splats.shDegree()).toArray(String[]::new);
    turned = Axes.RUB.fromPly(splats.withTable(splats.table().without(rest)));
  }

  void write(int attribute, OutputStream out, Progress progress) throws IOException {
    Records.Block encoder =
        switch (attribute) {
          case 0 -> positions();
          case 1 -> opacities();
          case 2 -> bytes(SplatLayer.DC, SpzHeader.COLOURS);
          case 3 -> bytes(SplatLayer.SCALE, SpzHeader.LOG_SIZES);
          case 4 -> header.version() < 3 ? firstThree() : smallestThree();
          default -> harmonics();
        };
    Records.writeBlocks(
        out,
        splats.count(),
        header.strides()[attribute],
        header.share(attribute, progress),
        encoder);
  }

  private Records.Coder positions() {
    Column[] xyz = turned.columns(PointLayer.XYZ);
    double steps = Math.scalb(1.0, header.fractionalBits());
    return (bytes, at, row) -> {
      for (int axis = 0; axis < 3; axis++) {
        long fixed = Math.round(xyz[axis].get(row) * steps);
        bytes.put(at + 3 * axis, (byte) fixed).putShort(at + 3 * axis + 1, (short) (fixed >> 8));
      }
    };
  }

  private Records.Coder opacities() {
    Column opacity = splats.table().column(SplatLayer.OPACITY);
    return (bytes, at, row) -> bytes.put(at, (byte) SplatWriter.opacityByte(opacity.get(row)));
  }

  private Records.Block bytes(List<String> names, Range range) {
    return ByteColumns.encoder(
        splats.columns(names), Collections.nCopies(names.size(), Steps.across(range)));
  }

  /** Each is a byte, whose lowest bits are left zero so that it compresses. */
  private Records.Block harmonics() {
    List<String> names = SplatBuilder.restNames(splats.shDegree());
    double[][] turn = Harmonics.rotation(Axes.RUB.toPly().rotation());
    List<Steps> steps = new ArrayList<>();
    for (int k = 0; k < names.size(); k++) {
      int bits = k < 9 ? options.spzSh1Bits() : options.spzShRestBits();
      float half = 1 << (bits - 1);
      float sign = (float) turn[1 + k / 3][1 + k / 3];
      steps.add(new Steps(Math.copySign(half, sign), half + 0.5f, 8 - bits));
    }
    return ByteColumns.encoder(splats.columns(names), steps);
  }

  private Records.Coder firstThree() {
    Column[] xyzw = turned.columns(SpzDecoder.XYZW);
    Range components = new Range(-1, 1);
    return (bytes, at, row) -> {
      double length = Math.copySign(SmallestThree.length(xyzw, row), xyzw[3].get(row));
      for (int k = 0; k < 3; k++) {
        bytes.put(at + k, (byte) components.step(length == 0 ? 0 : xyzw[k].get(row) / length, 255));
      }
    };
  }

  private Records.Coder smallestThree() {
    Column[] xyzw = turned.columns(SpzDecoder.XYZW);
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
