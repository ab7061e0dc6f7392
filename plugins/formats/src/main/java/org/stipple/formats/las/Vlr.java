package org.stipple.formats.las;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** A variable-length record. Its data is in Base64, so that records compare and save as text. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
record Vlr(String user, int id, String data) {
  static final String PROJECTION = "LASF_Projection";
  static final String SPEC = "LASF_Spec";
  static final int EXTRA_BYTES = 4;
  static final int WKT = 2112;
  static final int HEADER_BYTES = 54;
  static final int MOST_BYTES = 0xffff;

  static Vlr of(String user, int id, byte[] data) {
    return new Vlr(user, id, Base64.getEncoder().encodeToString(data));
  }

  /** Text that ends at a zero or at its length. */
  static String text(ByteBuffer bytes, int offset, int length) {
    String text = new String(bytes.array(), offset, length, StandardCharsets.UTF_8);
    return text.substring(0, (text + '\0').indexOf(0)).strip();
  }

  static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  ByteBuffer bytes() {
    return ByteBuffer.wrap(Base64.getDecoder().decode(data)).order(ByteOrder.LITTLE_ENDIAN);
  }

  boolean is(String wantedUser, int wantedId) {
    return user.equals(wantedUser) && id == wantedId;
  }

  boolean namesSystem() {
    return user.equals(PROJECTION) || is("liblas", WKT);
  }

  /** With its header. */
  byte[] encoded() {
    byte[] body = bytes().array();
    return buffer(HEADER_BYTES + body.length)
        .put(2, user.getBytes(StandardCharsets.UTF_8))
        .putShort(18, (short) id)
        .putShort(20, (short) body.length)
        .put(HEADER_BYTES, body)
        .array();
  }
}
