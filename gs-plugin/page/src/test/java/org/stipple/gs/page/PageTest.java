package org.stipple.gs.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stipple.gs.page.Scenes.BALL;
import static org.stipple.gs.page.Scenes.FRONT;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.Pictures;
import org.stipple.formats.Writers;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.View;
import org.stipple.gs.render.Samples;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.StippleException;
import org.stipple.scene.TestNeeds;
import tools.jackson.databind.JsonNode;

/** What is in a page's file. */
class PageTest {
  @TempDir Path folder;

  @BeforeAll
  static void needTheViewer() {
    Scenes.needViewer();
  }

  private static byte[] part(Path page, String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Pattern.compile("data-part=\"" + name + "\">([^<]*)")
        .matcher(Files.readString(page))
        .results()
        .forEach(piece -> bytes.writeBytes(Base64.getDecoder().decode(piece.group(1))));
    return bytes.toByteArray();
  }

  private static byte[] inflated(Path page, String name) throws IOException {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(part(page, name)))) {
      return in.readAllBytes();
    }
  }

  private Path write(Scene scene) {
    return Scenes.write(new Page(scene, FRONT), PageSettings.DEFAULT, folder);
  }

  @Test
  void aPageIsLittleLargerThanItsFilesAndTheViewer() throws IOException {
    Layer splats = Scenes.shared("splat-ply/yashica-t4-top8192.ply").visible().getFirst().baked();
    Layer mesh = Scenes.shared("obj/spider/spider.obj").visible().getFirst().baked();
    Writers.write(splats, folder.resolve("alone.sog"), Progress.NONE);
    long files = Files.size(folder.resolve("alone.sog"));
    // The mesh as it came, with its textures as JPEGs.
    for (var file : TestNeeds.shared("files/obj/spider").toFile().listFiles()) {
      files += file.length();
    }
    long viewer = Html.TEMPLATE.openConnection().getContentLengthLong();

    assertThat(Files.size(write(Scenes.of(splats, mesh)))).isLessThan(viewer + files * 14 / 10);
    assertThat(viewer).isLessThan(2_000_000);
  }

  @Test
  void itHasTheNoticesAndNoNamePathOrMetadata() throws IOException {
    Path texture = folder.resolve("secret.jpg");
    Pictures.write(new Picture(8, 8, new int[64]), texture);
    byte[] jpeg = Files.readAllBytes(texture);
    ByteArrayOutputStream commented = new ByteArrayOutputStream();
    commented.write(jpeg, 0, 2);
    commented.writeBytes("\u00ff\u00fe\0\bsecret".getBytes(StandardCharsets.ISO_8859_1));
    commented.write(jpeg, 2, jpeg.length - 2);
    Files.write(texture, commented.toByteArray());
    Files.writeString(folder.resolve("secret.mtl"), "newmtl secret\nmap_Kd secret.jpg\n");
    Path obj =
        Files.writeString(
            folder.resolve("secret.obj"),
            "mtllib secret.mtl\no secret\nusemtl secret\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    Scene read = Formats.read(obj, Progress.NONE).scene();
    SplatLayer splats = BALL.withTable(BALL.table().with("secret", BALL.table().column("x")));

    Path page = write(read.with(read.groups().getFirst().with(Item.of("secret", splats))));

    String surfaces = new String(inflated(page, "surfaces"), StandardCharsets.ISO_8859_1);
    assertThat(surfaces).contains("baseColorTexture");
    assertThat(Files.readString(page)).contains("<title>a page<", "WORLD LABS", "three.js authors");
    for (byte[] content :
        List.of(
            Files.readAllBytes(page),
            inflated(page, "viewer"),
            inflated(page, "plan"),
            inflated(page, "surfaces"),
            part(page, "splats0"))) {
      assertThat(new String(content, StandardCharsets.ISO_8859_1))
          .doesNotContain("secret", folder.toString(), Path.of("").toAbsolutePath().toString());
    }
  }

  @Test
  void hiddenRowsAndLayersAreNotInTheFile() throws IOException {
    Path page =
        write(
            Scenes.of(
                Item.of("", BALL).withHidden(Rows.where(BALL.count(), row -> row >= 100)),
                Item.of("", BALL).withVisible(false),
                Item.of("", Samples.ball(50, 0, -3))));

    Path sog = Files.write(folder.resolve("inside.sog"), part(page, "splats0"));
    assertThat(Formats.read(sog, Progress.NONE).content().getFirst().count()).isEqualTo(150);
  }

  @Test
  void aLongPartComesInPiecesThatJoinAgain() throws IOException {
    byte[] bytes = new byte[7_000_001];
    new Random(1).nextBytes(bytes);
    Path page = folder.resolve("long.html");
    try (var file = Files.newOutputStream(page)) {
      Html.write(file, "", html -> html.part("long", out -> out.write(bytes)));
    }

    assertThat(part(page, "long")).isEqualTo(bytes);
    assertThat(Files.readString(page).split("data-part=\"long\"", -1)).hasSize(4);
  }

  @Test
  void aNamedCameraFollowsTheScenesMove() throws IOException {
    Path model = Files.createDirectories(folder.resolve("sparse/0"));
    Files.writeString(model.resolve("cameras.txt"), "1 PINHOLE 320 240 300 290 150 130\n");
    Files.writeString(model.resolve("images.txt"), "1 1 0 0 0 0 0 0 1 one.png\n\n");
    Similarity move = new Similarity(3, new Quaterniond().rotateY(Math.PI), new Vector3d(7, 8, 9));
    Path page = folder.resolve("named.html");

    new PageWriter()
        .with(new PageWriter.Options(PageSettings.DEFAULT, folder, "one.png", Path.of("")), move)
        .write(Scenes.of(BALL.mapped(move)), null, page, Progress.NONE);

    JsonNode plan = Json.tree(inflated(page, "plan"));
    assertThat(plan.at("/view/lens/fy").asDouble()).isEqualTo(290);
    // Half turns about x, for the viewer's axes, and about y make one about z.
    assertThat(Math.abs(plan.at("/view/rotation/2").asDouble())).isGreaterThan(0.999);
    // The ball's middle is at the target.
    assertThat(Math.abs(plan.at("/splats/0/place/position/2").asDouble())).isLessThan(0.3);
  }

  @Test
  void aViewMayBeOneOfTheScenesOwn() throws IOException {
    Path capture = TestNeeds.shared("scenes/tnt_family");
    View last = CaptureReader.views(capture, new ArrayList<>()).list().getLast();
    Scene scene = Formats.read(capture, Progress.NONE).scene();
    List<byte[]> plans = new ArrayList<>();

    for (Path cameras : List.of(Path.of(""), capture)) {
      new PageWriter(
              new PageWriter.Options(PageSettings.DEFAULT, cameras, last.name(), Path.of("")),
              Similarity.IDENTITY)
          .write(scene, FRONT, folder.resolve("own.html"), Progress.NONE);
      plans.add(inflated(folder.resolve("own.html"), "plan"));
    }

    JsonNode own = Json.tree(plans.getFirst()).path("view");
    assertThat(own.at("/lens/width").asInt()).isEqualTo(last.camera().width());
    assertThat(own.path("rotation")).isEqualTo(Json.tree(plans.getLast()).at("/view/rotation"));
  }

  @Test
  void anEmptyOrStoppedExportLeavesTheOldPage() throws IOException {
    Path page = Files.writeString(folder.resolve("a page.html"), "old");

    assertThatThrownBy(() -> write(Scenes.of(Item.of("", BALL).withVisible(false))))
        .isInstanceOf(StippleException.class)
        .hasMessageContaining("no splats, mesh or points are shown");
    assertThatThrownBy(
            () ->
                new Page(Scenes.of(BALL), FRONT)
                    .write(PageSettings.DEFAULT, page, Progress.NONE.until(() -> true)))
        .isInstanceOf(CancellationException.class);
    assertThat(page).hasContent("old");
    assertThat(folder.toFile().list()).hasSize(1);
  }
}
