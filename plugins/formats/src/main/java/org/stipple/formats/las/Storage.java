package org.stipple.formats.las;

import java.util.List;
import org.stipple.scene.Provenance;

/**
 * How a LAS file stores its points. A cloud keeps it as {@link Provenance}, so the names of these
 * components are part of saved projects.
 *
 * @param minor the version after "1."
 * @param encoding the header's global flags
 * @param byteColours whether the colours' 16 bits hold values up to 255 only
 * @param records those that describe the points: extra bytes, and the names of classes
 */
record Storage(
    int minor,
    int format,
    int sourceId,
    int encoding,
    List<Double> scale,
    List<Double> offset,
    boolean byteColours,
    List<Vlr> records) {
  Storage withByteColours(boolean next) {
    return new Storage(minor, format, sourceId, encoding, scale, offset, next, records);
  }
}
