package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.joml.Vector4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.scene.PointCloud;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;

class ObjTest extends MeshTesting {
  private static final String TRIANGLE =
      """
      mtllib my paints.mtl
      v 0 0 0
      v 1 0 0
      v 0 1 0
      vt 0 0
      vt 1 0.25
      vn 0 0 5
      usemtl red paint
      f 1/1/1 2/2/1 -1/-1/-1
      """;

  private Path painted(String statements) throws IOException {
    file("My Paints.MTL", "\uFEFFnewmtl red paint\r\n" + statements.replace(";", "\r\n"));
    return file("a.obj", TRIANGLE);
  }

  @Test
  void aMaterialHasLinearColoursAndFindsItsTexture() throws IOException {
    picture("maps/Old Wood 2.png");
    MeshPart part =
        part(
            painted(
                "Kd 1 0.5 0;Ke 0.5;illum 0;map_Kd -clamp on -s 2 2 -bm 1 .\\MAPS\\old wood 2.PNG"));
    assertThat(part.finish().colour().distance(new Vector4d(1, 0.214, 0, 1))).isLessThan(1e-3);
    assertThat(part.finish().glow().z()).isCloseTo(0.214, within(1e-3));
    assertThat(part.finish().lit()).isFalse();
    assertThat(part.finish().texture().picture().rgb()).containsExactly(PIXEL);
    assertThat(part.finish().texture().across()).isEqualTo(Skin.Wrap.CLAMP);
    assertThat(atCorners(part, "texture_v")).containsExactly(1, 0.5f, 0.5f);
    assertThat(atCorners(part, "nz")).containsOnly(1);
  }

  @ParameterizedTest
  @CsvSource({"d 0.25, 0.25", "Tr 0.25, 0.75", "d 1;Tr 0.5, 1", "Tr 1, 1", "Tr 0, 1"})
  void partOpacityIsGlass(String statements, double opacity) throws IOException {
    Finish finish = part(painted(statements)).finish();
    assertThat(finish.colour().w()).isEqualTo(opacity);
    assertThat(finish.cover()).isEqualTo(opacity < 1 ? Finish.Cover.GLASS : Finish.Cover.SOLID);
  }

  @Test
  void whatIsMissingIsNamedAndPlain() throws IOException {
    Path file = file("a.obj", TRIANGLE);
    assertThat(read(file).warnings()).singleElement().asString().contains("my paints.mtl");
    assertThat(part(file).finish()).isEqualTo(Finish.PLAIN);
    assertThat(read(painted("map_Kd gone.png")).warnings())
        .singleElement()
        .asString()
        .contains("gone.png");
    assertThat(part(file).finish()).isEqualTo(Finish.PLAIN);
  }

  @Test
  void aConcaveFaceIsFilledExactlyFromAnyCorner() throws IOException {
    String comb = "v 0 0 0\nv 0 5 0\nv 0 5 3\nv 0 4 3\nv 0 4 1\nv 0 1 1\nv 0 1 3\nv 0 0 3\nf";
    for (int first = 0; first < 8; first++) {
      StringBuilder text = new StringBuilder(comb);
      IntStream.range(first, first + 8).forEach(k -> text.append(" \\\n").append(k % 8 + 1));
      MeshPart part = part(file("comb.obj", text + " # remark"));
      assertThat(IntStream.range(0, 6).mapToDouble(k -> Math.abs(area(part, k).x)).sum())
          .isEqualTo(9);
      assertThat(IntStream.range(0, 6).mapToDouble(k -> area(part, k).x).sum()).isEqualTo(9);
    }
  }

  @Test
  void withNoFacesItIsACloudThatKeepsItsMillimetres() throws IOException {
    Path file = file("scan", "v 5400000.001 0 0 1 0.5 0\nv 5400001 1 1 0 0 0\n");
    PointCloud cloud = (PointCloud) read(file).group().items().getFirst().layer();
    assertThat(cloud.position(0).x).isCloseTo(5400000.001, within(1e-5));
    assertThat(cloud.colours().applyAsInt(0)).isEqualTo(0xff8000);
  }

  @Test
  void trianglesWithAVertexThatIsNotFiniteAreLeftOut() throws IOException {
    Path file = file("a.obj", "v nan 0 0\nv 1 0 0\nv 2 1 0\nv 3 0 0\nf 1 2 3\nf 2 3 4\n");
    assertThat(atCorners(part(file), "x")).containsExactly(1, 2, 3);
    assertThat(read(file).warnings()).singleElement().asString().contains("not finite: 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2/2/1|4/2/1|line 9: the vertex index 4 is out of range",
        "2/2/1|2/3/1|texture coordinate index 3 is out of range",
        "2/2/1|-4|index -4 is out of range",
        "2/2/1|0|count from 1",
        "2/2/1|two|\"two\" is not an index",
        "v 1 0 0|v 1,5 0 0|line 3: \"1,5\" is not a number",
        " -1/-1/-1|''|cut off"
      })
  void damageNamesItsCause(String good, String bad, String cause) throws IOException {
    assertRefused(file("a.obj", TRIANGLE.strip().replace(good, bad)), cause);
  }
}
