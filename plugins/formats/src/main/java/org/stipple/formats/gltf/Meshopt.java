package org.stipple.formats.gltf;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Unpacks a buffer view that meshoptimizer compressed. */
final class Meshopt {
  static final List<String> EXTENSIONS =
      List.of("KHR_meshopt_compression", "EXT_meshopt_compression");

  private Meshopt() {}

  /** What a view says of its compression, if it has any. */
  static Optional<JsonNode> of(JsonNode view) {
    return EXTENSIONS.stream()
        .map(view.path("extensions")::path)
        .filter(JsonNode::isObject)
        .findFirst();
  }

  static long unpackedBytes(JsonNode json) throws IOException {
    int stride = json.path("byteStride").asInt(0);
    if (stride < 2 || stride > 256) {
      throw damaged("has the stride " + json.path("byteStride"));
    }
    return (long) Accessor.count(json) * stride;
  }

  static byte[] unpack(JsonNode json, ByteBuffer packed) throws IOException {
    int stride = json.path("byteStride").asInt(0);
    String mode = json.path("mode").asString("");
    if (mode.equals("ATTRIBUTES") ? stride % 4 != 0 : stride != 2 && stride != 4) {
      throw damaged("has the stride " + stride);
    }
    ByteBuffer out =
        ByteBuffer.allocate(Gltf.checkedLength(unpackedBytes(json))).order(ByteOrder.LITTLE_ENDIAN);
    try {
      switch (mode) {
        case "ATTRIBUTES" -> {
          MeshoptVertices.decode(packed, stride, out);
          MeshoptFilters.undo(json.path("filter").asString("NONE"), stride, out);
        }
        case "TRIANGLES" -> new MeshoptIndices(packed, stride, out).triangles();
        case "INDICES" -> new MeshoptIndices(packed, stride, out).sequence();
        default -> throw damaged("has the mode " + json.path("mode"));
      }
    } catch (BufferUnderflowException e) {
      throw cutOff();
    }
    return out.array();
  }

  /** Reads a stream's first byte, which is its kind and then its version. */
  static int version(ByteBuffer packed, int kind) throws IOException {
    int version = (packed.get() & 0xff) - (kind << 4);
    if (version != 0 && version != 1) {
      throw damaged("is of an unknown version");
    }
    return version;
  }

  /** Takes so many bytes off a stream's end, and gives them. */
  static byte[] tail(ByteBuffer packed, int bytes) throws IOException {
    if (packed.remaining() < bytes) {
      throw cutOff();
    }
    byte[] tail = new byte[bytes];
    packed.get(packed.limit() - bytes, tail).limit(packed.limit() - bytes);
    return tail;
  }

  static void checkEnd(ByteBuffer packed) throws IOException {
    if (packed.hasRemaining()) {
      throw damaged("is longer than its count allows");
    }
  }

  /** The lowest bit is the sign. */
  static int unzigzag(int value) {
    return (value >>> 1) ^ -(value & 1);
  }

  static IOException cutOff() {
    return damaged("ends before its count is reached");
  }

  static IOException damaged(String cause) {
    return Gltf.damaged("its meshopt data " + cause);
  }
}
