package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Component;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JTextAreaOperator;
import org.stipple.scene.TestNeeds;

/**
 * Open a capture, fit it, add a mesh, drop it on the splats, and export a still, a film and a page.
 */
class ComposeJobTest {
  @TempDir Path folder;
  private Editor editor;

  @Test
  void aModelStandsInACapture() throws Exception {
    editor = Editor.whole();
    editor.button("Open the Demo").push();
    editor.status("Opened demo");
    Cloud points = editor.export(folder.resolve("points.ply"));
    editor.menu("Splats|Fit Splats");
    editor.status("flat splats");

    // A magenta pyramid in millimetres, with y up.
    Files.writeString(folder.resolve("model.mtl"), "newmtl paint\nKd 1 0 1\nmap_Kd lost.png\n");
    editor.open(
        Files.writeString(
            folder.resolve("model.obj"),
            "mtllib model.mtl\nusemtl paint\nv -500 0 -500\nv 500 0 -500\nv 500 0 500\nv -500 0 500\nv 0 900 0\nvt 0 0\nf 1/1 2/1 5/1\nf 2/1 3/1 5/1\nf 3/1 4/1 5/1\nf 4/1 1/1 5/1\n"));
    JDialogOperator warning = new JDialogOperator("Open");
    assertThat(new JTextAreaOperator(warning).getText()).contains("lost.png");
    new JButtonOperator(warning, "OK").push();
    editor.await("compose 0 opened", editor.viewport::hasFocus);
    editor.press(KeyEvent.VK_K);
    editor.button("Fit to View");
    Component view = editor.viewport.getSource();
    Point aimed = Hand.on(view, view.getWidth() / 2.0, 0.76 * view.getHeight());
    editor.hand.drag(aimed);
    editor.status("Dropped");
    editor.button("Fit to View").push();
    editor.status("Resized");
    editor.await("compose 1 dropped", () -> magenta(editor.pixels()) > 500);

    Cloud model = editor.export(folder.resolve("model.ply"));
    // The middle of the base is halfway between the two vertices that lie furthest apart.
    double[] foot =
        model
            .rows()
            .boxed()
            .flatMap(
                one ->
                    model
                        .rows()
                        .mapToObj(other -> List.of(model.position(one), model.position(other))))
            .max(Comparator.comparingDouble(pair -> Cloud.distance(pair.get(0), pair.get(1))))
            .map(
                pair ->
                    IntStream.range(0, 3)
                        .mapToDouble(axis -> (pair.get(0)[axis] + pair.get(1)[axis]) / 2)
                        .toArray())
            .orElseThrow();
    assertThat(editor.hand.at(foot).distance(aimed)).isLessThan(2);
    assertThat(
            points
                .rows()
                .mapToDouble(row -> Cloud.distance(points.position(row), foot))
                .min()
                .orElseThrow())
        .isLessThan(0.05);

    exportAStill();
    exportAFilm();
    exportAPage();
  }

  private static long magenta(int[] pixels) {
    return Arrays.stream(pixels)
        .filter(
            rgb ->
                ((rgb >> 8) & 0xff) < 30
                    && (rgb & 0xff) > 90
                    && Math.abs(((rgb >> 16) & 0xff) - (rgb & 0xff)) < 25)
        .count();
  }

  private static int[] pixels(Path file) throws IOException {
    BufferedImage image = ImageIO.read(file.toFile());
    Files.copy(
        file,
        Installed.HOME.resolveSibling("screenshots").resolve("compose-" + file.getFileName()),
        StandardCopyOption.REPLACE_EXISTING);
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  private void exportAStill() throws IOException {
    long shown = magenta(editor.pixels());
    editor.menu("File|Export Still");
    JDialogOperator dialog = new JDialogOperator("Export Still");
    editor.set(dialog, "depth", "");
    new JButtonOperator(dialog, "OK").push();
    editor.choose(folder.resolve("still.png"));
    editor.status("Exported a still");

    assertThat(magenta(pixels(folder.resolve("still.png"))))
        .isCloseTo(4 * shown, withinPercentage(15));
    assertThat(folder.resolve("still-depth.tif")).isNotEmptyFile();
  }

  private void exportAFilm() throws Exception {
    editor.menu("Window|Timeline");
    editor.button("Add Keyframe").push();
    Component view = editor.viewport.getSource();
    editor.hand.drag(Hand.on(view, 400, 250), Hand.on(view, 420, 250), Hand.on(view, 450, 250));
    editor.button("Add Keyframe").push();
    editor.hand.drag(Hand.on(editor.named("Track").getSource(), 200, 8));
    editor.await("compose 2 timeline", () -> editor.button("Export Film").isEnabled());
    editor.button("Export Film").push();
    JDialogOperator dialog = new JDialogOperator("Export Film");
    editor.set(dialog, "width", "320");
    editor.set(dialog, "height", "180");
    editor.set(dialog, "fps", "4");
    new JButtonOperator(dialog, "OK").push();
    Path film = folder.resolve("film.mp4");
    editor.choose(film);
    assertThat(editor.status(" frames to ")).isEqualTo(8);

    assertThat(
            Installed.run(
                    Installed.command(
                        "ffprobe",
                        "-v",
                        "error",
                        "-count_frames",
                        "-show_entries",
                        "stream=codec_name,width,height,nb_read_frames",
                        "-of",
                        "csv=p=0",
                        film))
                .successfulOutput())
        .isEqualTo("h264,320,180,8");
    Installed.run(Installed.command("ffmpeg", "-i", film, folder.resolve("frame%d.png")))
        .successfulOutput();
    int[] first = pixels(folder.resolve("frame1.png"));
    int[] last = pixels(folder.resolve("frame8.png"));
    assertThat(Math.min(magenta(first), magenta(last))).isGreaterThan(50);
    assertThat(
            IntStream.range(0, first.length)
                .mapToDouble(i -> Math.abs((first[i] & 0xff) - (last[i] & 0xff)))
                .average()
                .orElseThrow())
        .isGreaterThan(5);
  }

  private void exportAPage() throws IOException {
    TestNeeds.require(
        editor.item("File|Export Web Page").isEnabled(),
        "the viewer was not built, for want of npm");
    editor.menu("File|Export Web Page");
    JDialogOperator dialog = new JDialogOperator("Export Web Page");
    editor.set(dialog, "title", "yard");
    new JButtonOperator(dialog, "OK").push();
    editor.choose(folder.resolve("shown"));
    editor.status("Exported a page");
    assertThat(Files.readString(folder.resolve("shown.html")))
        .contains("<title>yard</title>", "data-part=\"splats0\"", "data-part=\"surfaces\"");
  }
}
