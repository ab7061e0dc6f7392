package org.stipple.gs.splats.formats;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A SOG of version 1, whose splats are all alike, as files by name. */
final class SogMaker {
  static final String META =
      """
      {"means": {"shape": [4, 3], "mins": [0, -2, 0], "maxs": [1, 0, 3], "files": ["l.webp", "u.webp"]},
       "quats": {"files": ["q.webp"]},
       "scales": {"mins": [-5, -5, -5], "maxs": [0, 0, 0], "files": ["s.webp"]},
       "sh0": {"mins": [0, 0, 0, -4], "maxs": [1, 2, 3, 6], "files": ["c.webp"]},
       "shN": {"mins": -1, "maxs": 1, "files": ["palette.webp", "labels.webp"]}}
      """;

  final Map<String, byte[]> files = new LinkedHashMap<>();

  SogMaker() {
    meta(META);
    files.put("l.webp", webp(2, 2, 255, 0, 0, 255));
    files.put("u.webp", webp(2, 2, 255, 0, 0, 255));
    files.put("q.webp", webp(2, 2, 255, 128, 128, 254));
    files.put("s.webp", webp(2, 2, 51, 102, 255, 255));
    files.put("c.webp", webp(2, 2, 255, 255, 51, 0));
    files.put("palette.webp", webp(192, 1, 0, 255, 51, 255));
    files.put("labels.webp", webp(2, 2, 63, 0, 0, 255));
  }

  SogMaker meta(String text) {
    return put("meta.json", text.getBytes(StandardCharsets.UTF_8));
  }

  SogMaker put(String name, byte[] bytes) {
    files.put(name, bytes);
    return this;
  }

  /** With its files in a folder, as an archiver puts them. */
  Path zip(Path file) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> entry : files.entrySet()) {
        zip.putNextEntry(new ZipEntry("scene/" + entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return file;
  }

  /** A lossless WebP of one colour. Each of its codes has one symbol, so pixels take no bits. */
  static byte[] webp(int width, int height, int red, int green, int blue, int alpha) {
    long size = 0x2f | (width - 1L) << 8 | (height - 1L) << 22 | 1L << 36;
    BigInteger bits = BigInteger.valueOf(size);
    int at = 43;
    for (int symbol : new int[] {green, red, blue, alpha, 0}) {
      bits = bits.or(BigInteger.valueOf(symbol << 3 | 0b101).shiftLeft(at));
      at += 11;
    }
    byte[] file =
        Records.buffer(40)
            .put("RIFF \0\0\0WEBPVP8L".getBytes(StandardCharsets.ISO_8859_1))
            .putInt(20)
            .array();
    for (int k = 0; k < 20; k++) {
      file[20 + k] = bits.shiftRight(8 * k).byteValue();
    }
    return file;
  }
}
