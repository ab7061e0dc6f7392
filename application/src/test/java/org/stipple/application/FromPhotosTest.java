package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Image;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.stipple.scene.TestNeeds;

/** From bare photos to splats in the window, with the installed COLMAP. */
class FromPhotosTest {
  @TempDir Path folder;

  @Test
  void barePhotosBecomeSplats() throws Exception {
    Path settings = folder.resolve("tools.json");
    System.setProperty("stipple.tools", settings.toString());
    TestNeeds.require(
        Installed.run(Installed.stipple("doctor")).successfulOutput().contains("colmap  ok"),
        "COLMAP is absent");
    // In the plain C locale, Java can name no file with an accent.
    String name = "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "-l'été " : "-l'ete ";
    Path photos = Files.createDirectory(folder.resolve(name + "photos"));
    for (String number : List.of("000", "006", "012", "018")) {
      BufferedImage small = new BufferedImage(336, 252, BufferedImage.TYPE_INT_RGB);
      BufferedImage whole =
          ImageIO.read(TestNeeds.shared("scenes/vggt_fern/images/" + number + ".png").toFile());
      small
          .createGraphics()
          .drawImage(whole.getScaledInstance(336, 252, Image.SCALE_AREA_AVERAGING), 0, 0, null);
      ImageIO.write(small, "png", photos.resolve(name + number + ".png").toFile());
    }
    Editor editor = Editor.whole();

    editor.button("New from Photos").push();
    editor.choose(photos);
    new JButtonOperator(new JDialogOperator("New from Photos"), "Start").push();
    new JButtonOperator(new JDialogOperator("COLMAP: Log"), "Cancel").push();
    editor.status("was cancelled");
    Path capture = folder.resolve(name + "photos-capture");
    assertThat(capture).doesNotExist();

    // Opening bare photos, as a drop does, leads to the same dialog.
    editor.button("Open...").push();
    editor.choose(photos);
    new JButtonOperator(new JDialogOperator("New from Photos"), "Start").push();
    assertThat(editor.status("Trained")).isGreaterThan(1000);
    editor.await("from photos", () -> editor.layers().contains("Splats"));
    assertThat(capture.resolve("images/" + name + "018.png"))
        .hasSameBinaryContentAs(photos.resolve(name + "018.png"));
  }
}
