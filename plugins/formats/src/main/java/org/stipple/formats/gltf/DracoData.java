package org.stipple.formats.gltf;

import com.openize.drako.DataBuffer;
import com.openize.drako.DataType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.DracoPointCloud;
import com.openize.drako.PointAttribute;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.stipple.scene.ScalarType;
import tools.jackson.databind.JsonNode;

/** The attributes and the indices of a primitive that Draco compressed. */
final class DracoData {
  static final String EXTENSION = "KHR_draco_mesh_compression";

  private static final int SLACK = 1000;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  /** For each point or face. */
  private static final Duration PATIENCE_EACH = Duration.ofNanos(200_000);

  private final JsonNode ids;
  private final DracoPointCloud decoded;

  DracoData(Gltf gltf, JsonNode primitive) throws IOException {
    JsonNode extension = primitive.path("extensions").path(EXTENSION);
    ids = extension.path("attributes");
    byte[] bytes = Gltf.bytes(gltf.view(extension.path("bufferView")));
    try {
      // The placements were checked by their accessors' counts, which the data should repeat.
      long announced = DracoCounts.of(bytes);
      if (announced > 2L * Placements.corners(gltf, primitive) + SLACK) {
        throw Gltf.damaged(
            "its Draco data announces "
                + announced
                + " points or faces, far more than its accessors");
      }
      // The decoder loops for ever on some damage, and allocates whatever its tables announce.
      decoded =
          Watchdog.call(
              () -> Objects.requireNonNull(Draco.decode(bytes)),
              PATIENCE.plus(PATIENCE_EACH.multipliedBy(announced)));
    } catch (ExecutionException
        | TimeoutException
        | BufferUnderflowException
        | IllegalArgumentException e) {
      throw new IOException("its Draco data is damaged, or of a kind that cannot be decoded", e);
    }
  }

  boolean has(String name) {
    return ids.has(name);
  }

  /** Empty for points. */
  Optional<Accessor> indices() {
    return decoded instanceof DracoMesh mesh
        ? Optional.of(
            new Accessor(3 * mesh.getNumFaces(), 1, (corner, _) -> mesh.readCorner(corner)))
        : Optional.empty();
  }

  Accessor attribute(String name, boolean normalized) throws IOException {
    PointAttribute attribute =
        IntStream.range(0, decoded.getNumAttributes())
            .mapToObj(decoded::attribute)
            .filter(
                candidate ->
                    candidate != null && candidate.getUniqueId() == ids.path(name).asInt(-1))
            .findFirst()
            .orElseThrow(() -> Gltf.damaged("its Draco data lacks " + name));
    ScalarType type =
        switch (attribute.getDataType()) {
          case DataType.INT8 -> ScalarType.INT8;
          case DataType.UINT8 -> ScalarType.UINT8;
          case DataType.INT16 -> ScalarType.INT16;
          case DataType.UINT16 -> ScalarType.UINT16;
          case DataType.INT32 -> ScalarType.INT32;
          case DataType.UINT32 -> ScalarType.UINT32;
          case DataType.FLOAT32 -> ScalarType.FLOAT32;
          default -> throw Gltf.damaged("its Draco data has " + name + " in an unknown type");
        };
    MemorySegment bytes =
        MemorySegment.ofArray(
            Optional.ofNullable(attribute.getBuffer())
                .map(DataBuffer::getBuffer)
                .orElse(new byte[0]));
    MemorySegment data =
        Gltf.slice(bytes, attribute.getByteOffset(), bytes.byteSize() - attribute.getByteOffset());
    int[] rows = new int[Placements.checked(decoded.getNumPoints())];
    int stride = attribute.getByteStride();
    try {
      for (int point = 0; point < rows.length; point++) {
        rows[point] = attribute.mappedIndex(point);
        Objects.checkFromIndexSize(
            (long) rows[point] * stride,
            (long) attribute.getComponentsCount() * type.bytes(),
            data.byteSize());
      }
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("its Draco data is damaged: it has too few of " + name, e);
    }
    Accessor.Values values = Accessor.values(data, type, stride, normalized);
    return new Accessor(
        rows.length,
        attribute.getComponentsCount(),
        (row, component) -> values.get(rows[row], component));
  }
}
