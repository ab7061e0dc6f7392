package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.Writers;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** Bad files are refused, with their name and the cause. */
class DamagedSplatsTest {
  @TempDir Path folder;

  private static void refused(Path file, String cause) {
    assertThatThrownBy(() -> Splats.open(file))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  private void refused(String name, byte[] bytes, String cause) throws IOException {
    refused(Files.write(folder.resolve(name), bytes), cause);
  }

  private void refused(SogMaker sog, String cause) throws IOException {
    refused(sog.zip(folder.resolve("a.sog")), cause);
  }

  private byte[] sound(String name) throws IOException {
    Path file = folder.resolve(name);
    switch (name) {
      case "a.sog" -> new SogMaker().zip(file);
      case "a.ksplat" -> Files.write(file, ksplat().array());
      case "4.spz" ->
          new SpzWriter(new SpzWriter.Options(4, 5, 4))
              .write(Splats.random(300, 1), file, Progress.NONE);
      default -> Writers.write(Splats.random(300, 1), file, Progress.NONE);
    }
    assertThat(Splats.stored(file).count()).isPositive();
    return Files.readAllBytes(file);
  }

  private static ByteBuffer ksplat() {
    ByteBuffer file = Records.buffer(5120 + 44).put(1, (byte) 1).putInt(4, 1).putInt(16, 1);
    return file.putInt(4096, 1).putInt(4100, 1);
  }

  private static ByteBuffer edit(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a.ply", "a.compressed.ply", "a.splat", "a.ksplat", "3.spz", "4.spz", "a.sog"})
  void cutOffOrEmpty(String name) throws IOException {
    byte[] whole = sound(name);
    for (int length : new int[] {whole.length - 1, whole.length / 2 + 1, 13}) {
      refused(name, Arrays.copyOf(whole, length), "cut off");
    }
    refused(name, new byte[0], "empty");
  }

  @Test
  void absurdCounts() throws IOException {
    String text = new String(sound("a.compressed.ply"), StandardCharsets.ISO_8859_1);
    byte[] ply = text.replace(" 300\n", " 2000000000\n").getBytes(StandardCharsets.ISO_8859_1);
    refused("a.ply", ply, "announces 2000000000");
    refused("a.spz", edit(sound("4.spz")).putInt(8, -1).array(), "4,294,967,295 splats");
    refused("a.spz", edit(sound("4.spz")).putInt(8, 301).array(), "do not fit");
    refused("a.ksplat", ksplat().putInt(4, -1).array(), "announces");
    refused("a.ksplat", ksplat().putInt(16, -1).array(), "announces");
    refused("a.ksplat", ksplat().putInt(4096, -1).putInt(4100, -1).array(), "past its end");
    refused(new SogMaker().meta(SogMaker.META.replace("[4,", "[1e30,")), "announces");
    refused(new SogMaker().meta(SogMaker.META.replace("[4,", "[5,")), "too few pixels");
  }

  @Test
  void bombs() throws IOException {
    byte[] zeros = new byte[20_000_000];
    refused("a.spz", Splats.gzip(new SpzHeader(3, 5_000_000, 0, 12, 0).bytes(), zeros), "bomb");
    refused("a.spz", Splats.gzip(new SpzHeader(3, 1, 0, 12, 0).bytes(), zeros), "bomb");
    refused(new SogMaker().put("q.webp", SogMaker.webp(16000, 16000, 0, 0, 0, 0)), "bomb");
    refused(
        new SogMaker()
            .put("q.webp", Arrays.copyOf(new SogMaker().files.get("q.webp"), zeros.length)),
        "bomb");
    refused(new SogMaker().put("meta.json", zeros), "bomb");
  }

  @Test
  void spoiltBytes() throws IOException {
    byte[] gzip = sound("3.spz");
    gzip[gzip.length - 6]++;
    refused("a.spz", gzip, "damaged");
    refused("a.spz", edit(sound("4.spz")).putInt(32 + 6 * 16, 0).array(), "damaged");
    refused("a.spz", edit(sound("4.spz")).putInt(4, 5).array(), "version 5");
    byte[] noise = new byte[3200];
    new Random(1).nextBytes(noise);
    refused("a.splat", noise, "not a .splat");
  }

  @Test
  void aSogSaysWhichOfItsFilesIsWrong() throws IOException {
    SogMaker lacking = new SogMaker();
    lacking.files.remove("s.webp");
    refused(lacking, "s.webp: no such file");
    refused(new SogMaker().put("c.webp", new byte[40]), "c.webp: not a WebP");
    byte[] lossy = edit(SogMaker.webp(2, 2, 0, 0, 0, 0)).put(15, (byte) ' ').array();
    refused(new SogMaker().put("c.webp", lossy), "c.webp: it is a lossy WebP");
    refused(new SogMaker().meta(SogMaker.META.substring(0, 99)), "meta.json is cut off");
    refused(new SogMaker().meta(SogMaker.META.replace("\"mins\": -1,", "")), "mins of shN");
  }

  @Test
  void aRowWithANanIsDroppedAndCounted() throws IOException {
    Path file = folder.resolve("a.splat");
    Files.write(
        file, edit(sound("a.splat")).putFloat(0, Float.NaN).putFloat(76, Float.NaN).array());
    assertThat(Splats.open(file).warnings()).singleElement().asString().contains("2 of 300 rows");
    assertThat(Splats.stored(file).position(1)).isEqualTo(Splats.random(300, 1).position(3));
  }
}
