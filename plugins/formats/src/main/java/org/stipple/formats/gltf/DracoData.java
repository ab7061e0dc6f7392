package org.stipple.formats.gltf;

import com.openize.drako.DataType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.DracoPointCloud;
import com.openize.drako.DrakoException;
import com.openize.drako.PointAttribute;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stipple.formats.mesh.Surface;
import org.stipple.scene.ScalarType;
import tools.jackson.databind.JsonNode;

/** The attributes and the indices of a primitive that Draco compressed. */
final class DracoData {
  static final String EXTENSION = "KHR_draco_mesh_compression";

  private final JsonNode ids;
  private final DracoPointCloud decoded;

  DracoData(Gltf gltf, JsonNode extension) throws IOException {
    ids = extension.path("attributes");
    byte[] bytes = Gltf.bytes(gltf.view(extension.path("bufferView")));
    try {
      decoded = Optional.ofNullable(Draco.decode(bytes)).orElseThrow();
    } catch (DrakoException | RuntimeException e) {
      throw new IOException("its Draco data is damaged, or of a kind that cannot be decoded", e);
    } catch (OutOfMemoryError e) {
      // The decoder allocates whatever the data announces.
      throw new IOException("its Draco data announces more than fits in memory", e);
    }
  }

  boolean has(String name) {
    return ids.has(name);
  }

  /** Empty for points. */
  Optional<int[]> indices() {
    return decoded instanceof DracoMesh mesh
        ? Optional.of(IntStream.range(0, 3 * mesh.getNumFaces()).map(mesh::readCorner).toArray())
        : Optional.empty();
  }

  Accessor attribute(String name, boolean normalized) throws IOException {
    PointAttribute attribute =
        IntStream.range(0, decoded.getNumAttributes())
            .mapToObj(decoded::attribute)
            .filter(candidate -> candidate.getUniqueId() == ids.path(name).asInt(-1))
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
    MemorySegment data =
        MemorySegment.ofArray(attribute.getBuffer().getBuffer()).asSlice(attribute.getByteOffset());
    int[] rows =
        IntStream.range(0, Placements.checked(decoded.getNumPoints()))
            .map(attribute::mappedIndex)
            .toArray();
    Surface.checkIndices(rows, (int) (data.byteSize() / Math.max(1, attribute.getByteStride())));
    Accessor.Values values = Accessor.values(data, type, attribute.getByteStride(), normalized);
    return new Accessor(
        rows.length,
        attribute.getComponentsCount(),
        (row, component) -> values.get(rows[row], component));
  }
}
