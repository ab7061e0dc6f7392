package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.GraphicsEnvironment;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.scene.TestNeeds;

/** The manual's game, compiled and run in a window of its own, with none of the editor. */
class ManualExampleTest {
  /** Saves the fifth frame, and quits. */
  private static final String WATCHED =
      """
      public class Watched extends Garden {
        int frames;
        public static void main(String[] args) {
          Watched game = new Watched();
          com.jme3.system.AppSettings settings = new com.jme3.system.AppSettings(true);
          settings.setAudioRenderer(null);
          settings.setRenderer(com.jme3.system.AppSettings.LWJGL_OPENGL43);
          game.setSettings(settings);
          game.start();
        }
        @Override public void simpleUpdate(float seconds) {
          if (++frames == 1) {
            setDisplayStatView(false);
            setDisplayFps(false);
            flyCam.setEnabled(false);
            stateManager.attach(new com.jme3.app.state.ScreenshotAppState("", "frame"));
          } else if (frames == 5) {
            stateManager.getState(com.jme3.app.state.ScreenshotAppState.class).takeScreenshot();
          } else if (frames == 7) {
            Runtime.getRuntime().halt(0);
          }
        }
        @Override public void handleError(String message, Throwable cause) {
          cause.printStackTrace();
          Runtime.getRuntime().halt(1);
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void itShowsSplatsUprightAndInTheirOwnColours() throws IOException, InterruptedException {
    TestNeeds.require(!GraphicsEnvironment.isHeadless(), "there is no display");
    String example =
        Files.readString(Installed.CHECKOUT.resolve("docs/splat-node.md"))
            .replaceFirst("(?s).*?```java\n(.*?)```.*", "$1");
    assertThat(example.lines()).hasSize(10);
    String jars;
    try (Stream<Path> files = Files.walk(Installed.HOME)) {
      jars =
          files
              .map(Path::toString)
              .filter(
                  file ->
                      file.matches(
                          ".*(org-stipple-(render|splats|formats|scene)|org\\.stipple\\.(jme|scene|formats)/.*)\\.jar"))
              .collect(Collectors.joining(File.pathSeparator));
    }
    // One splat above the origin, whose red is 0.5 + 0.282 and whose green is 0.5.
    Files.writeString(
        folder.resolve("garden.ply"),
        "ply\nformat ascii 1.0\nelement vertex 1\n"
            + "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3 "
                .replaceAll("(\\S+) ", "property float $1\n")
            + "end_header\n0 -2.07 0 1 0 -9 9 -1 -1 -1 1 0 0 0\n");

    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    jars,
                    Files.writeString(
                            folder.resolve("Garden.java"),
                            "import com.jme3.app.*; import com.jme3.math.*; import com.jme3.system.*; import java.nio.file.*; import org.stipple.gs.render.*;"
                                + example)
                        .toString(),
                    Files.writeString(folder.resolve("Watched.java"), WATCHED).toString()))
        .isZero();
    Installed.run(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin/java").toString(),
                    "-cp",
                    jars + File.pathSeparator + ".",
                    "Watched")
                .directory(folder.toFile()))
        .successfulOutput();

    BufferedImage frame = ImageIO.read(folder.resolve("frame1.png").toFile());
    Color seen = new Color(frame.getRGB(frame.getWidth() / 2, frame.getHeight() / 4));
    assertThat(new double[] {seen.getRed(), seen.getGreen(), seen.getBlue()})
        .containsExactly(new double[] {0.99 * 255 * 0.782, 0.99 * 255 * 0.5, 0}, within(2.0));
    assertThat(frame.getRGB(frame.getWidth() / 2, 3 * frame.getHeight() / 4) & 0xffffff).isZero();
  }
}
