package org.stipple.formats.gltf;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.stipple.formats.FileErrors;
import org.stipple.formats.mesh.LocalFiles;
import tools.jackson.databind.JsonNode;

/** A glTF's bytes. Files are mapped, and views are unpacked, when they are first needed. */
final class Buffers {
  /** What any file may grow to, in rows or in bytes, by instances and by compression. */
  private static final long HARMLESS = 4_000_000;

  private static final int MAX_GROWTH = 200;

  private final Gltf gltf;
  private final Arena arena;
  private final Map<Path, MemorySegment> files = new HashMap<>();
  private final IdentityHashMap<JsonNode, MemorySegment> opened = new IdentityHashMap<>();
  private long storedBytes;
  private long unpackedBytes;
  private boolean allOpen;

  Buffers(Gltf gltf, Arena arena) {
    this.gltf = gltf;
    this.arena = arena;
  }

  MemorySegment map(Path path) throws IOException {
    Path real = path.toRealPath();
    MemorySegment content = files.get(real);
    if (content == null) {
      try (FileChannel channel = FileChannel.open(real)) {
        content = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      }
      files.put(real, content);
      storedBytes += content.byteSize();
    }
    return content;
  }

  long storedBytes() {
    return storedBytes;
  }

  MemorySegment view(JsonNode view) throws IOException {
    Optional<JsonNode> packed = Meshopt.of(view);
    if (packed.isEmpty()) {
      return range(view);
    }
    MemorySegment content = opened.get(view);
    if (content == null) {
      MemorySegment stored = range(packed.get());
      Gltf.checkedLength(stored.byteSize());
      unpackedBytes += Meshopt.unpackedBytes(packed.get());
      checkGrowth(unpackedBytes, "bytes of meshopt data");
      content = MemorySegment.ofArray(Meshopt.unpack(packed.get(), stored.asByteBuffer()));
      opened.put(view, content);
    }
    return content;
  }

  /** Refuses a small file that asks for a great deal of something. */
  void checkGrowth(long amount, String unit) throws IOException {
    if (amount > HARMLESS + MAX_GROWTH * storedBytes && !allOpen) {
      allOpen = true;
      for (JsonNode buffer : gltf.root.path("buffers")) {
        // One that only stands in for compressed data need not be there.
        if (buffer.has("uri") && Meshopt.of(buffer).isEmpty()) {
          buffer(buffer);
        }
      }
    }
    if (amount > HARMLESS + MAX_GROWTH * storedBytes) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the file is damaged or a decompression bomb: it announces %,d %s in %,d bytes,"
                  + " past the limit of %d for each",
              amount,
              unit,
              storedBytes,
              MAX_GROWTH));
    }
  }

  private MemorySegment range(JsonNode json) throws IOException {
    return Gltf.slice(
        buffer(gltf.entry("buffers", json.path("buffer"))),
        json.path("byteOffset").asLong(0),
        json.path("byteLength").asLong(-1));
  }

  private MemorySegment buffer(JsonNode buffer) throws IOException {
    MemorySegment content = opened.get(buffer);
    if (content == null) {
      content = open(buffer.path("uri").asString(""));
      opened.put(buffer, content);
    }
    return content;
  }

  private MemorySegment open(String uri) throws IOException {
    if (uri.isEmpty()) {
      return gltf.binaryChunk();
    }
    if (Gltf.isData(uri)) {
      return MemorySegment.ofArray(Gltf.data(uri));
    }
    try {
      return map(LocalFiles.find(gltf.file, Gltf.unescaped(uri)));
    } catch (IOException e) {
      throw new IOException("cannot read its buffer \"" + uri + "\": " + FileErrors.cause(e), e);
    }
  }
}
