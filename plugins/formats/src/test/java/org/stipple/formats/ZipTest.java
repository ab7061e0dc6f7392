package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.stipple.scene.mesh.MeshLayer;

/** Zips that hold no capture. */
class ZipTest extends MeshTesting {
  private static final String MODEL =
      "mtllib red.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\nf 2 4 3\n";

  /** Names and contents in turn. */
  private Path zip(String name, String... entries) throws IOException {
    Path file = folder.resolve(name);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int k = 0; k < entries.length; k += 2) {
        out.putNextEntry(new ZipEntry(entries[k]));
        out.write(entries[k + 1].getBytes(StandardCharsets.ISO_8859_1));
      }
    }
    return file;
  }

  @Test
  void theLargestModelOpensWithTheFilesBesideIt() throws IOException {
    Imported imported =
        read(
            zip(
                "download.zip",
                "readme.txt",
                "Thank you for downloading this model.\n".repeat(9),
                "scan.xyz",
                "1 2 3\n4 5 6\n",
                "__MACOSX/model/._big.obj",
                MODEL.repeat(2),
                "model\\big.obj",
                MODEL,
                "model/red.mtl",
                "newmtl red\nKd 1 0 0\n"));

    MeshLayer mesh = (MeshLayer) imported.content().getFirst();
    assertThat(mesh.triangles()).isEqualTo(2);
    assertThat(mesh.parts().getFirst().finish().colour().equals(1, 0, 0, 1)).isTrue();
    assertThat(imported.warnings()).singleElement().asString().contains("2 files", "big.obj");
  }

  @Test
  void aBadZipIsRefusedWithItsCause() throws IOException {
    byte[] whole = Files.readAllBytes(zip("whole.zip", "big.obj", MODEL));

    assertRefused(
        zip("nested.zip", "inner.zip", new String(whole, StandardCharsets.ISO_8859_1)),
        "nothing that Stipple opens");
    assertRefused(zip("outside.zip", "../big.obj", MODEL), "outside");
    assertRefused(
        Files.write(folder.resolve("cut.zip"), Arrays.copyOf(whole, whole.length / 2)), "cut off");
  }
}
