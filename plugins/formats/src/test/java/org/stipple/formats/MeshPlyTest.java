package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.MeshPart;

class MeshPlyTest extends MeshTesting {
  private static final String RGB = "uchar red,uchar green,uchar blue";

  /** A square of two faces, with more properties, and with their values after each row's own. */
  private Path square(String ofVertex, String vertex, String ofFace, String first, String second)
      throws IOException {
    return file(
        "square.ply",
        ("ply\nformat ascii 1.0\ncomment TextureFile a b.png\nelement vertex 4,float x,float y,float z"
                + ofVertex
                + "\nelement face 2,list uchar int vertex_index"
                + ofFace
                + "\nend_header\n0 0 0 V\n1 0 0 V\n1 1 0 V\n0 1 0 V\n".replace("V", vertex)
                + ("3 0 1 2 " + first + "\n3 0 2 " + second + "\n"))
            .replace(",", "\nproperty "));
  }

  @Test
  void realColoursAreUnlitAndAPlaceholderIsLit() throws IOException {
    assertThat(part(square("," + RGB, "200 10 10", "", "", "3")).finish().lit()).isFalse();
    assertThat(part(square("," + RGB, "192 192 192", "", "", "3")).finish().lit()).isTrue();
  }

  @Test
  void facesKeepTheirOwnColoursAndVerticesTheirOtherColumns() throws IOException {
    MeshPart part = part(square(",short label", "-7", "," + RGB, "10 0 0", "3 20 0 0"));
    assertThat(atCorners(part, "red")).containsExactly(10, 10, 10, 20, 20, 20);
    assertThat(atCorners(part, "label")).containsOnly(-7);
  }

  @Test
  void aSeamSplitsOnlyItsOwnVertices() throws IOException {
    picture("a b.png");
    MeshPart part =
        part(square("", "", ",list uchar float texcoord", "6 0 0 1 0 1 1", "3 6 0 0.25 1 1 0 1"));
    assertThat(part.vertices().count()).isEqualTo(5);
    assertThat(atCorners(part, "texture_v")).containsExactly(1, 1, 0, 0.75f, 0, 0);
    assertThat(part.finish().texture().picture().rgb()).containsExactly(PIXEL);
  }

  @Test
  void aVertexsPlaceInTheTextureSurvivesWriting() throws IOException {
    MeshPart part = part(copy(square(",float s,float t", "0.5 0.25", "", "", "3")));
    assertThat(atCorners(part, "texture_v")).containsOnly(0.75f);
  }

  @Test
  void anIndexOutOfRangeIsRefused() throws IOException {
    assertRefused(square("", "", "", "", "4"), "index, 4, is out of range for 4 vertices");
  }

  @Test
  void partsAreJoinedWithTheirColoursNormalsAndMillimetres() throws IOException {
    file("a.mtl", "newmtl one\nKd 1 0.2 0\nnewmtl two\nKd 0 0.4 1\n");
    String text =
        """
        mtllib a.mtl
        v 5400000.001 0 0
        v 5400001 0 0
        v 5400001 1 0
        vn 0 1 0
        usemtl one
        f 1//1 2//1 3//1
        usemtl two
        f 3 2 1
        """;
    MeshPart part = part(copy(file("a.obj", text)));
    assertThat(atCorners(part, "green")).containsExactly(51, 51, 51, 102, 102, 102);
    assertThat(atCorners(part, "nz")).containsExactly(0, 0, 0, -1, -1, -1);
    assertThat(part.vertices().position(0).x).isCloseTo(5400000.001, within(1e-5));
  }

  private Path copy(Path file) {
    Path copy = folder.resolve("copy.ply");
    assertThat(Writers.write(mesh(file), copy, Progress.NONE)).isEmpty();
    return copy;
  }
}
