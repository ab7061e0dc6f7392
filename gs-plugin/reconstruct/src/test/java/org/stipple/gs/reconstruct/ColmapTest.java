package org.stipple.gs.reconstruct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.formats.Formats;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Photo;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.TestNeeds;

/** Runs the installed COLMAP, on small copies of real photos. */
class ColmapTest {
  @TempDir Path folder;
  private Bench bench;
  private Installation colmap;

  @BeforeEach
  void needColmap() {
    bench = new Bench(folder);
    try {
      colmap = Toolbox.of(Map.of()).find(Tool.COLMAP);
    } catch (StippleException e) {
      TestNeeds.require(false, "COLMAP is absent");
    }
  }

  private static Picture small(Path photo) {
    Picture whole = Pictures.read(photo);
    return whole.shrunk(whole.width() / 2, whole.height() / 2);
  }

  /** As a phone saves it: on its side, with EXIF data that has the turn and a 22 mm lens. */
  private static void writeSideways(Picture upright, Path file) throws IOException {
    Pictures.write(upright, file);
    Pictures.write(new Photo(file, 8).read(), file);
    byte[] jpeg = Files.readAllBytes(file);
    ByteBuffer out = ByteBuffer.allocate(jpeg.length + 66).putInt(0xffd8ffe1).putShort((short) 64);
    out.put("Exif\0\0MM\0*".getBytes(StandardCharsets.US_ASCII)).putInt(8);
    out.putShort((short) 2).putInt(0x01120003).putInt(1).putInt(6 << 16);
    out.putInt(0x87690004).putInt(1).putInt(38).putInt(0);
    out.putShort((short) 1).putInt(0xa4050003).putInt(1).putInt(22 << 16).putInt(0);
    Files.write(file, out.put(jpeg, 2, jpeg.length - 2).array());
  }

  @Test
  void placesPhotosAsTheReferenceDoesAndNamesAStray() throws IOException {
    Path scene = TestNeeds.shared("scenes/tnt_family");
    List<Path> real = Source.of(List.of(scene)).files();
    List<String> names =
        List.of("-first one.png", "it's \"two\".png", "$(three);.jpg", "phone.JPG");
    for (int i = 0; i < 3; i++) {
      Pictures.write(small(real.get(4 * i)), bench.photos().resolve(names.get(i)));
    }
    writeSideways(small(real.get(12)), bench.photos().resolve("phone.JPG"));
    byte[] before = Files.readAllBytes(bench.photos().resolve("phone.JPG"));
    Pictures.write(
        small(TestNeeds.shared("scenes/vggt_room/images/no_overlap_1.png")),
        bench.photos().resolve("stray.png"));

    Reconstruction.Result result = bench.run(colmap, _ -> {}, Progress.NONE);

    assertThat(result.unplaced()).containsExactly("stray.png");
    assertThat(result.points()).isGreaterThan(300);
    Map<String, Camera> found = Bench.cameras(bench.output());
    Map<String, Camera> reference = Bench.cameras(scene);
    assertThat(found).containsOnlyKeys(names);
    for (int i = 1; i < 4; i++) {
      assertThat(found.get(names.get(i)).pose().angleTo(found.get(names.getFirst()).pose()))
          .isCloseTo(
              reference
                  .get(Formats.nameOf(real.get(4 * i)))
                  .pose()
                  .angleTo(reference.get(Formats.nameOf(real.getFirst())).pose()),
              within(Math.toRadians(2)));
    }
    assertThat(Pictures.read(bench.output().resolve("images/phone.JPG")).psnr(small(real.get(12))))
        .isGreaterThan(25);
    assertThat(bench.photos().resolve("phone.JPG")).hasBinaryContent(before);
    assertThat(Files.readString(bench.output().resolve("reconstruct.log")))
        .contains("camera_params 284.");
  }

  @Test
  void photosThatDoNotOverlapMakeNoCapture() throws IOException {
    bench.copy("vggt_room", "a.png", "b.jpg", "c.jpg");
    bench.fails(colmap, "no photos that overlap", "Take more photos");
  }

  @Test
  void optionsTakeTheNamesThatTheReleaseHas() throws IOException {
    bench.program(
        "colmap",
        "[ \"$2\" = -h ] && echo '--FeatureMatching.use_gpu arg (=1) --TwoViewGeometry.max_error arg' || echo \"$@\"");
    List<String> log = new CopyOnWriteArrayList<>();
    try (Workshop shop = new Workshop(log::add, Progress.NONE)) {
      new ColmapProgram(bench.toolbox().find(Tool.COLMAP), shop, 2)
          .run("matcher", "--path a use_gpu 0 gone 1 max_error 4", "", Progress.NONE);
    }
    assertThat(log)
        .last()
        .isEqualTo("matcher --path a --FeatureMatching.use_gpu 0 --TwoViewGeometry.max_error 4");
  }
}
