package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;

class GltfTest extends MeshTesting {
  /** A unit square as a strip. Its positions serve as its colours' and textures' numbers too. */
  private static final String SQUARE =
      """
      {'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],
       'meshes':[{'primitives':[{'mode':5,'material':0,
         'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':1,'TEXCOORD_1':2}}]}],
       'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1}}}],
       'textures':[{'source':0,'sampler':0}],'images':[{'uri':'a%20b+.png'}],
       'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],
       'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':4},
         {'bufferView':1,'componentType':5120,'normalized':true,'type':'VEC3','count':4},
         {'bufferView':0,'componentType':5126,'type':'VEC2','count':4}],
       'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':12},
         {'buffer':0,'byteOffset':48,'byteLength':16,'byteStride':4},
         {'buffer':0,'byteOffset':64,'byteLength':16}],
       'buffers':[{'uri':'square.bin','byteLength':80}]}
      """;

  /** The square, after replacing each of some pieces of its text by the next. */
  private Path square(String... changes) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(80).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0).forEach(data::putFloat);
    IntStream.range(0, 4).forEach(_ -> data.put(new byte[] {64, 0, 64, 0}));
    data.putInt(3).putFloat(7).putFloat(8).putFloat(9);
    Files.write(folder.resolve("square.bin"), data.array());
    picture("a b+.png");
    String text = SQUARE;
    for (int k = 0; k < changes.length; k += 2) {
      assertThat(text).contains(changes[k]);
      text = text.replace(changes[k], changes[k + 1]);
    }
    return file("square.gltf", text.replace('\'', '"'));
  }

  @Test
  void aStripHasItsWindingColoursAndTexture() throws IOException {
    MeshPart part = part(square());
    assertThat(area(part, 0).z + area(part, 1).z).isEqualTo(1);
    assertThat(part.vertices().colours().applyAsInt(0)).isEqualTo(0xbc00bc);
    assertThat(atCorners(part, "texture_v")).isEqualTo(atCorners(part, "y"));
    Skin skin = part.finish().texture();
    assertThat(skin).isEqualTo(new Skin(skin.picture(), Skin.Wrap.CLAMP, Skin.Wrap.MIRROR, false));
    assertThat(skin.picture().rgb()).containsExactly(PIXEL);
  }

  @Test
  void aFanTurnsAboutItsFirstVertex() throws IOException {
    assertThat(part(square("'mode':5", "'mode':6")).corners().toFloats())
        .containsExactly(0, 1, 2, 0, 2, 3);
  }

  @Test
  void aMirroredUnevenScaleKeepsNormalsAndWindingRight() throws IOException {
    MeshPart part = part(square("'mesh':0", "'mesh':0,'scale':[-2,1,1]"));
    assertThat(area(part, 0).z).isEqualTo(1);
    assertThat(atCorners(part, "nx")[0]).isCloseTo((float) (-1 / Math.sqrt(5)), within(1e-6f));
    assertThat(atCorners(part, "nz")[0]).isCloseTo((float) (2 / Math.sqrt(5)), within(1e-6f));
  }

  @Test
  void instancesFarOutAreOnePartAndKeepTheirMillimetres() throws IOException {
    MeshPart part =
        part(
            square(
                "{'mesh':0}",
                "{'translation':[5400000.001,0,0],'children':[1,2]},{'mesh':0},"
                    + "{'mesh':0,'rotation':[0,0,1,0]},{'mesh':0,'scale':[9,9,9]}"));
    assertThat(part.triangles()).isEqualTo(4);
    assertThat(part.vertices().bounds().orElseThrow().min().x())
        .isCloseTo(5399999.001, within(1e-5));
  }

  @Test
  void aSparseAccessorReplacesRows() throws IOException {
    Path file =
        square(
            "5126,'type':'VEC3'",
            "5126,'type':'VEC3','sparse':{'count':1,'values':{'bufferView':2,'byteOffset':4},"
                + "'indices':{'bufferView':2,'componentType':5125}}");
    assertThat(part(file).vertices().position(3)).isEqualTo(new Vector3d(7, 8, 9));
  }

  @Test
  void aTextureTransformIsBakedIn() throws IOException {
    MeshPart part =
        part(
            square(
                "'texCoord':1",
                "'extensions':{'KHR_texture_transform':"
                    + "{'texCoord':1,'offset':[0,1],'rotation':1.57079632679,'scale':[0.5,0.5]}}"));
    assertThat(part.vertices().table().column("texture_u").toFloats())
        .containsExactly(new float[] {0, 0, 0.5f, 0.5f}, within(1e-6f));
    assertThat(part.vertices().table().column("texture_v").toFloats())
        .containsExactly(new float[] {1, 0.5f, 1, 0.5f}, within(1e-6f));
  }

  @Test
  void theMaterialsExtensionsAreApplied() throws IOException {
    Path file =
        square(
            "'materials':[{",
            """
            'materials':[{'emissiveFactor':[1,0,0.5],'extensions':{'KHR_materials_unlit':{},
              'KHR_materials_emissive_strength':{'emissiveStrength':4},
              'KHR_materials_transmission':{'transmissionFactor':1},
              'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.5,1,0,1]}},
            """);
    assertThat(part(file).finish())
        .isEqualTo(
            new Finish(
                new Vector4d(0.5, 1, 0, 0.25),
                null,
                new Vector3d(4, 0, 2),
                null,
                Finish.Cover.GLASS,
                0.5,
                false));
  }

  @Test
  void dataUrisAndAByteOrderMarkAreRead() throws IOException {
    square();
    Path file =
        square(
            "square.bin",
            embedded("square.bin"),
            "a%20b+.png",
            embedded("a b+.png"),
            "{'asset",
            "\uFEFF{'asset");
    assertThat(part(file).finish().texture().picture().rgb()).containsExactly(PIXEL);
  }

  private String embedded(String name) throws IOException {
    return "data:;base64,"
        + Base64.getEncoder().encodeToString(Files.readAllBytes(folder.resolve(name)));
  }

  /** A local file of the same bare name is there, and must not be taken either. */
  @ParameterizedTest
  @ValueSource(
      strings = {"http://stipple.invalid/", "//stipple.invalid/", "%5C%5Cstipple.invalid%5C"})
  void whatIsNotLocalIsNeverOpened(String host) throws IOException {
    Path file = square("a%20b", host + "a%20b");
    assertThat(read(file).warnings())
        .singleElement()
        .asString()
        .contains("a b+.png", "not a local");
    assertThat(part(file).finish().texture()).isNull();
    assertRefused(square("square.bin", host + "square.bin"), "not a local");
  }

  @Test
  void aPictureThatAnnouncesAHugeSizeIsLeftOut() throws IOException {
    Path file = square();
    byte[] png = Files.readAllBytes(folder.resolve("a b+.png"));
    Files.write(folder.resolve("a b+.png"), ByteBuffer.wrap(png).putInt(16, 40000).array());
    assertThat(read(file).warnings()).singleElement().asString().contains("limit of 16,384");
  }

  @Test
  void aPictureThatIsHugeForItsBytesIsLeftOut() throws IOException {
    Path file = square();
    ByteBuffer png = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("a b+.png")));
    Files.write(folder.resolve("a b+.png"), png.putInt(16, 16000).putInt(20, 16000).array());
    assertThat(read(file).warnings()).singleElement().asString().contains("decompression bomb");
  }

  @Test
  void theInstancesOfANodeArePlacedWithinIt() throws IOException {
    MeshPart part =
        part(
            square(
                "'mesh':0",
                "'mesh':0,'scale':[2,2,2],"
                    + "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}"));
    assertThat(part.triangles()).isEqualTo(8);
    assertThat(part.vertices().bounds().orElseThrow().max()).isEqualTo(new Vector3d(4, 4, 0));
  }

  @Test
  void aRequiredKindOfTextureDoesNotKeepTheShapesOut() throws IOException {
    String lists =
        "'extensionsUsed':['KHR_texture_basisu'],'extensionsRequired':['KHR_texture_basisu'],";
    Path file = square("'asset'", lists + "'asset'", "'source':0,", "");
    assertThat(part(file).triangles()).isEqualTo(2);
    assertThat(read(file).warnings()).singleElement().asString().contains("KHR_texture_basisu");
  }

  @Test
  void dracoDataThatOutgrowsItsAccessorsIsNeverDecoded() throws IOException {
    Path file =
        square(
            "'mode':5",
            "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}");
    ByteBuffer data = ByteBuffer.allocate(80).order(ByteOrder.LITTLE_ENDIAN);
    data.put("DRACO\2\2\0\0\0\0".getBytes(StandardCharsets.US_ASCII)).putInt(200_000_000);
    Files.write(folder.resolve("square.bin"), data.array());
    assertRefused(file, "Draco data announces 200000000");
  }

  @Test
  void nodesThatDoubleAndDoubleAreRefused() throws IOException {
    String nodes =
        IntStream.rangeClosed(1, 40)
            .mapToObj(next -> "{'children':[" + next + "," + next + "]},")
            .collect(Collectors.joining());
    assertRefused(square("{'mesh':0}", nodes + "{'mesh':0}"), "limit of 2,000,000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'mesh':0|'mesh':0,'children':[0]|cycle",
        "'mesh':0|'mesh':1|index 1 into its meshes",
        "'mesh':0|'mesh':0,'scale':[1,2]|scale is not 3 numbers",
        "'count':4|'count':5|cut off",
        "'count':4|'count':99999999999|limit of 2,000,000,000",
        "'count':4|'count':299999999|decompression bomb",
        "'asset'|'extensionsRequired':['X_y'],'asset'|not supported: X_y",
        "'mode':5|'indices':1|out of range for 4 vertices",
        "square.bin|gone.bin|gone.bin\": no such file",
        "square.bin|.|not a regular file",
        "2.0|1.0|only glTF 2",
        "80}]}|80|cut off"
      })
  void damageNamesItsCause(String good, String bad, String cause) throws IOException {
    assertRefused(square(good, bad), cause);
  }
}
