package org.stipple.formats.gltf;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Meshopt's two codings of indices. */
final class MeshoptIndices {
  /** How many recent edges, and recent vertices, a code can name. */
  private static final int RECENT = 16;

  /** A vertex that is spelt out, as a change from the last such. */
  private static final int FREE = 15;

  private final ByteBuffer in;
  private final int stride;
  private final ByteBuffer out;

  private final int[] edgeStarts = new int[RECENT];
  private final int[] edgeEnds = new int[RECENT];
  private final int[] vertices = new int[RECENT];
  private int edgeCount;
  private int vertexCount;

  /** The first vertex that has not been used. */
  private int fresh;

  private int lastFree;

  MeshoptIndices(ByteBuffer in, int stride, ByteBuffer out) {
    this.in = in;
    this.stride = stride;
    this.out = out;
  }

  /** Each index is a change from one of two earlier ones, which its lowest bit chooses. */
  void sequence() throws IOException {
    Meshopt.version(in, 0xd);
    Meshopt.tail(in, 4);
    int[] last = new int[2];
    while (out.hasRemaining()) {
      int code = varint(in);
      last[code & 1] += Meshopt.unzigzag(code >>> 1);
      put(last[code & 1]);
    }
    Meshopt.checkEnd(in);
  }

  /** A code for each triangle, then the bytes that some of them need, then a table of 16. */
  void triangles() throws IOException {
    int version = Meshopt.version(in, 0xe);
    byte[] table = Meshopt.tail(in, RECENT);
    if (out.capacity() % (3 * stride) != 0) {
      throw Meshopt.damaged("does not have whole triangles");
    }
    byte[] codes = new byte[out.capacity() / (3 * stride)];
    in.get(codes);
    for (byte code : codes) {
      int high = (code >> 4) & 15;
      int low = code & 15;
      if (high < 15) {
        onEdge((edgeCount - 1 - high) & (RECENT - 1), low, version);
      } else if (low < 14) {
        apart(0, table[low]);
      } else {
        byte others = in.get();
        fresh = others == 0 ? 0 : fresh;
        apart(low == 14 ? 0 : FREE, others);
      }
    }
    Meshopt.checkEnd(in);
  }

  /** From version 1, the codes 13 and 14 are the two neighbours of the last free vertex. */
  private void onEdge(int edge, int code, int version) {
    int a = edgeStarts[edge];
    int b = edgeEnds[edge];
    int c;
    if (code == 0 || code == FREE) {
      c = remember(vertex(code));
    } else if (code >= 13 && version > 0) {
      lastFree += code == 13 ? -1 : 1;
      c = remember(lastFree);
    } else {
      c = recent(code);
    }
    finish(a, b, c);
  }

  /** A triangle that shares no recent edge. Its second and third codes are the halves of a byte. */
  private void apart(int first, byte others) {
    int second = (others >> 4) & 15;
    int third = others & 15;
    int a = vertex(first);
    int b = vertex(second);
    int c = vertex(third);
    remember(a);
    if (second == 0 || second == FREE) {
      remember(b);
    }
    if (third == 0 || third == FREE) {
      remember(c);
    }
    edge(b, a);
    finish(a, b, c);
  }

  private int vertex(int code) {
    if (code == FREE) {
      lastFree += Meshopt.unzigzag(varint(in));
      return lastFree;
    }
    return code == 0 ? fresh++ : recent(code - 1);
  }

  private int recent(int age) {
    return vertices[(vertexCount - 1 - age) & (RECENT - 1)];
  }

  private int remember(int vertex) {
    vertices[vertexCount++ & (RECENT - 1)] = vertex;
    return vertex;
  }

  /** A neighbour runs along a shared edge the other way. */
  private void finish(int a, int b, int c) {
    edge(c, b);
    edge(a, c);
    put(a);
    put(b);
    put(c);
  }

  private void edge(int start, int end) {
    edgeStarts[edgeCount & (RECENT - 1)] = start;
    edgeEnds[edgeCount++ & (RECENT - 1)] = end;
  }

  private void put(int index) {
    if (stride == 2) {
      out.putShort((short) index);
    } else {
      out.putInt(index);
    }
  }

  /** Seven bits a byte, the lowest first. */
  static int varint(ByteBuffer in) {
    int value = 0;
    for (int shift = 0, next = -1; next < 0 && shift < 35; shift += 7) {
      next = in.get();
      value |= (next & 0x7f) << shift;
    }
    return value;
  }
}
