package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StlTest extends MeshTesting {
  private static final String TEXT =
      """
      solid a part
      facet normal 0 0 1
      outer loop
      vertex 5400000.001 0 0
      vertex 5400001 0 0
      vertex 5400001 1 0
      endloop
      endfacet
      endsolid a part
      """;

  @Test
  void severalSolidsAsWindowsSavesThemKeepTheirMillimetres() throws IOException {
    Path file =
        file("part", "\uFEFF" + (TEXT + TEXT.replace("vertex", "VERTEX")).replace("\n", "\r\n"));
    assertThat(mesh(file).triangles()).isEqualTo(2);
    assertThat(mesh(file).up().z()).isEqualTo(1);
    assertThat(part(file).vertices().position(0).x).isCloseTo(5400000.001, within(1e-5));
  }

  @Test
  void damagedTextIsRefused() throws IOException {
    assertRefused(file("a.stl", TEXT.replace("endsolid a part", "")), "cut off");
    assertRefused(file("a.stl", TEXT.replace("vertex 5400001 0 0", "")), "line 8: a facet has 2");
  }

  @Test
  void aBinaryFileMayStartWithSolid() throws IOException {
    ByteBuffer data = ByteBuffer.allocate(134).order(ByteOrder.LITTLE_ENDIAN);
    data.put("solid a\nfacet".getBytes(StandardCharsets.US_ASCII)).putInt(80, 1).putFloat(108, 3);
    Path file = Files.write(folder.resolve("A.STL"), data.array());
    assertThat(atCorners(part(file), "x")).containsExactly(0, 3, 0);
    assertRefused(Files.write(file, data.putInt(80, -1).array()), "announces 4294967295");
  }
}
