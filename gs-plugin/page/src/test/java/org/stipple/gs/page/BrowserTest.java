package org.stipple.gs.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stipple.gs.page.Scenes.BALL;
import static org.stipple.gs.page.Scenes.FRONT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.gs.render.Samples;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Picture;
import org.stipple.scene.Pose;
import org.stipple.scene.Quads;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Keyframe;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Setup;

/** Pages in Chromium, opened from files, against the viewport's own pictures. */
class BrowserTest {
  private static final int WIDTH = 320;
  private static final int HEIGHT = 240;
  private static final int TEAL = 0x1e9682;

  /** For made-up scenes, which lose little to compression. */
  private static final double LEAST_DECIBELS = 42;

  @TempDir static Path folder;
  private static Browser browser;

  @BeforeAll
  static void start() throws IOException, InterruptedException {
    Scenes.needViewer();
    browser = new Browser(folder.resolve("profile"));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void takeTheUsualSize() throws InterruptedException {
    browser.resize(WIDTH, HEIGHT, 1);
  }

  @AfterEach
  void nothingWasFetchedOrLogged() {
    assertThat(browser.errors).isEmpty();
    // The first is the page itself.
    assertThat(browser.requests.stream().skip(1)).allMatch(url -> url.matches("(blob|data):.*"));
  }

  @ParameterizedTest
  @CsvSource({
    "splat-ply/yashica-t4-top8192.ply, SOG",
    "splat-ply/yashica-t4-top8192.ply, SPZ",
    "obj/spider/spider.obj, SOG",
    "gltf/AlphaBlendModeTest.glb, SOG",
    "las/1.2-with-color.las, SOG"
  })
  void aRealFileOpensAsStippleDrawsIt(String file, PageSettings.Packing packing) throws Exception {
    Scene scene = Scenes.shared(file);
    Page page = new Page(scene, Framing.opening(scene.visible()));

    browser.open(Scenes.write(page, new PageSettings("", packing), folder));

    // The first picture is there at the load event.
    assertThat(Samples.psnr(own(page, page.view().eye(WIDTH, HEIGHT)), browser.picture()))
        .isGreaterThan(30);
  }

  @Test
  void aFarTinySceneWithEveryMarkAndHiddenRowsOpensThroughATiltedCamera() throws Exception {
    // So small that their widening is most of what shows, in three upright bands.
    SplatLayer dust = Samples.ball(4000, 0, -4.5);
    float[] marks = {0, Antialiasing.MIP, Antialiasing.USUAL};
    Column bands =
        Column.of(
            ScalarType.FLOAT32,
            dust.count(),
            row -> marks[(int) (1.5 * (dust.position(row).x + 1))]);
    Item item =
        Item.of("", dust.withTable(dust.table().with(Antialiasing.COLUMN, bands)))
            .withHidden(Rows.where(dust.count(), row -> dust.position(row).y > 0.5));
    Similarity far =
        new Similarity(0.01, new Quaterniond().rotateXYZ(1, 2, 3), new Vector3d(5e5, 4e6, 90));
    Scene scene = Scenes.of(item, Item.of("", BALL).withVisible(false));
    Pose tilted = Pose.at(new Quaterniond().rotateZ(0.3), new Vector3d());
    Page page =
        open(
            scene.with(scene.groups().getFirst().withTransform(far)),
            FRONT.through(new Camera(400, 200, 500, 460, 170, 110, far.apply(tilted)), 0.05));

    assertShows(page, page.view().eye(WIDTH, HEIGHT));
  }

  @Test
  void aMeshHidesTheSplatsBehindItAndNotThoseBeforeIt() throws Exception {
    Page page =
        open(
            Scenes.of(
                BALL, Quads.wall(-9, 0, 3, Quads.unlit(TEAL)), Quads.wall(0, 9, 5, Finish.PLAIN)),
            FRONT);

    Picture picture = assertShows(page, FRONT.eye(WIDTH, HEIGHT));
    for (int x = 0; x < WIDTH / 2; x++) {
      assertThat(picture.rgb()[HEIGHT / 2 * WIDTH + x] & 0xffffff).isEqualTo(TEAL);
    }
  }

  @Test
  void glassTintsWhatIsBehindItWithoutPerspectiveToo() throws Exception {
    Finish glass =
        new Finish(
            new Vector4d(1, 0, 0, 0.5),
            null,
            new Vector3d(0, 0, 0.2),
            null,
            Finish.Cover.GLASS,
            0,
            false);
    Page page =
        open(
            Scenes.of(BALL, Quads.wall(-9, 0, 3, glass), Quads.wall(0, 9, 7, glass)),
            FRONT.withOrthographic(true));

    assertShows(page, page.view().eye(WIDTH, HEIGHT));
  }

  @Test
  void draggingTurnsTheSceneAndResetTurnsItBack() throws Exception {
    Page page = open(Scenes.of(BALL), FRONT);

    browser.mouse("mousePressed", 100, 100);
    browser.mouse("mouseMoved", 130, 110);
    browser.mouse("mouseReleased", 130, 110);

    assertShows(page, dragged(30, 10, HEIGHT).eye(WIDTH, HEIGHT));
    browser.eval("document.getElementById('home').click()");
    assertShows(page, FRONT.eye(WIDTH, HEIGHT));
  }

  @Test
  void aPhoneGetsEveryPixelAndTurnsAndPinchesByTouch() throws Exception {
    Page page = open(Scenes.of(BALL), FRONT);

    browser.resize(150, 200, 2);
    assertShows(page, FRONT.eye(300, 400));
    browser.touch("touchStart", 50, 50);
    browser.touch("touchMove", 50, 80);
    browser.touch("touchEnd", 0);
    Picture turned = assertShows(page, dragged(30, 0, 200).eye(300, 400));
    browser.touch("touchStart", 50, 55, 95);
    browser.touch("touchMove", 50, 45, 105);
    browser.touch("touchEnd", 0);

    // The fingers part to 1.5 times their distance.
    assertThat(lit(settled(shown -> lit(shown) > 2 * lit(turned)))).isGreaterThan(2 * lit(turned));
  }

  @Test
  void theCameraPathPlaysToItsEndAndHasStipplesViewsOnTheWay() throws Exception {
    CameraPath path =
        new CameraPath(
            List.of(
                Keyframe.of(0, FRONT.eye(1, 1)),
                Keyframe.of(0.3, dragged(50, 20, HEIGHT).eye(1, 1)),
                Keyframe.of(0.8, dragged(70, -20, HEIGHT).zoomed(0.7, 0.1, 0).eye(1, 1))),
            false);
    Page page = open(Scenes.of(BALL).withPath(path), FRONT);

    browser.eval("document.getElementById('play').click()");
    assertShows(page, path.at(0.8).eye(WIDTH, HEIGHT));
    browser.eval("time.value = 0.47; time.dispatchEvent(new Event('input'))");
    assertShows(page, path.at(0.47).eye(WIDTH, HEIGHT));
  }

  @Test
  void aTitleStaysTextAndThePolicyRefusesWhatIsNotInThePage() throws Exception {
    String title = "</script><b></title> &amp; \"é\" $1 @parts@ <!--";
    Page page = new Page(Scenes.of(BALL), FRONT);
    browser.open(Scenes.write(page, new PageSettings(title, PageSettings.Packing.SPZ), folder));

    assertThat(browser.eval("document.title")).isEqualTo(title);
    assertThat(browser.eval("document.querySelector('h1').textContent")).isEqualTo(title);
    assertThat(browser.eval("document.querySelectorAll('b').length")).isEqualTo("0");
    assertShows(page, FRONT.eye(WIDTH, HEIGHT));
    assertThat(browser.errors).isEmpty();
    assertThat(
            browser.eval(
                "new Promise(done => { addEventListener('securitypolicyviolation',"
                    + " event => done(event.effectiveDirective)); fetch(location).catch(() => {}) })"))
        .isEqualTo("connect-src");
    // The refusal is logged.
    browser.open(folder.resolve("a page.html"));
  }

  @Test
  void withoutWebGlThePageSaysSo() throws Exception {
    String script =
        browser
            .call(
                "Page.addScriptToEvaluateOnNewDocument",
                Map.of("source", "HTMLCanvasElement.prototype.getContext = () => null"))
            .path("identifier")
            .asString();
    try {
      open(Scenes.of(BALL), FRONT);
    } finally {
      browser.call("Page.removeScriptToEvaluateOnNewDocument", Map.of("identifier", script));
    }

    assertThat(browser.eval("document.body.innerText")).contains("needs WebGL 2");
  }

  /** A drag over the window's whole height goes once round. */
  private static Orbit dragged(int right, int down, int height) {
    return FRONT.turned(FRONT.target(), 2 * Math.PI * right / height, 2 * Math.PI * down / height);
  }

  private static Page open(Scene scene, Orbit view) throws InterruptedException {
    Page page = new Page(scene, view);
    browser.open(Scenes.write(page, PageSettings.DEFAULT, folder));
    return page;
  }

  private static Picture own(Page page, Eye eye) {
    Scene scene = page.scene();
    return Samples.picture(
        new Setup(scene.visible(), scene.lighting(), page.view().up(), 3, false), eye);
  }

  private static long lit(Picture picture) {
    return Arrays.stream(picture.rgb()).filter(pixel -> (pixel & 0xffffff) != 0).count();
  }

  private static Picture assertShows(Page page, Eye eye) throws IOException, InterruptedException {
    Picture own = own(page, eye);
    Picture shown = settled(picture -> own.psnr(picture) > LEAST_DECIBELS);
    assertThat(Samples.psnr(own, shown)).isGreaterThan(LEAST_DECIBELS);
    return shown;
  }

  /** The picture without the bar, once it passes a test: the splats' order lags behind a move. */
  private static Picture settled(Predicate<Picture> test) throws IOException, InterruptedException {
    browser.eval("document.querySelector('nav').style.display = 'none'");
    Picture shown = browser.picture();
    for (int tries = 0; tries < 50 && !test.test(shown); tries++) {
      Thread.sleep(100);
      shown = browser.picture();
    }
    return shown;
  }
}
