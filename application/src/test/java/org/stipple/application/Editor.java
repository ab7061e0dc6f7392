package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.AWTException;
import java.awt.Component;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.netbeans.jemmy.ComponentChooser;
import org.netbeans.jemmy.JemmyProperties;
import org.netbeans.jemmy.QueueTool;
import org.netbeans.jemmy.TestOut;
import org.netbeans.jemmy.operators.ComponentOperator;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JFileChooserOperator;
import org.netbeans.jemmy.operators.JFrameOperator;
import org.netbeans.jemmy.operators.JLabelOperator;
import org.netbeans.jemmy.operators.JListOperator;
import org.netbeans.jemmy.operators.JMenuBarOperator;
import org.netbeans.jemmy.operators.JTextFieldOperator;
import org.stipple.scene.TestNeeds;

/**
 * The assembled editor, started in this JVM and worked with real mouse events. A JVM can start it
 * once.
 */
final class Editor {
  private static final long PATIENCE_MILLIS = 120_000;

  final JFrameOperator window;
  final ComponentOperator viewport;

  Editor(String... clusters) throws IOException, ReflectiveOperationException {
    TestNeeds.require(!GraphicsEnvironment.isHeadless(), "there is no display");
    System.setProperty("netbeans.home", Installed.HOME.resolve("platform").toString());
    System.setProperty(
        "netbeans.dirs",
        Arrays.stream(clusters)
            .map(cluster -> Installed.HOME.resolve(cluster).toString())
            .collect(Collectors.joining(File.pathSeparator)));
    System.setProperty(
        "netbeans.user",
        Files.createTempDirectory(Installed.HOME.getParent(), "userdir").toString());
    List<URL> boot = new ArrayList<>();
    for (Path jar : Installed.jars("platform/lib")) {
      boot.add(jar.toUri().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(boot.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader
        .loadClass("org.netbeans.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[] {"--branding", "stipple", "--nosplash"});
    JemmyProperties.setCurrentOutput(TestOut.getNullOutput());
    JemmyProperties.setCurrentDispatchingModel(JemmyProperties.ROBOT_MODEL_MASK);
    JemmyProperties.setCurrentTimeout("ComponentOperator.WaitComponentTimeout", PATIENCE_MILLIS);
    JemmyProperties.setCurrentTimeout(
        "ComponentOperator.WaitComponentEnabledTimeout", PATIENCE_MILLIS);
    window = new JFrameOperator("Stipple");
    viewport =
        new ComponentOperator(
            window,
            new ComponentChooser() {
              @Override
              public boolean checkComponent(Component component) {
                return component.getClass().getSimpleName().equals("Viewport");
              }

              @Override
              public String getDescription() {
                return "the viewport";
              }
            });
  }

  JButtonOperator button(String text) {
    return new JButtonOperator(window, text);
  }

  void menu(String path) {
    new JMenuBarOperator(window).pushMenu(path);
  }

  /** Presses keys together. */
  void press(Integer... keys) throws AWTException {
    Robot robot = new Robot();
    robot.setAutoWaitForIdle(true);
    List.of(keys).forEach(robot::keyPress);
    List.of(keys).reversed().forEach(robot::keyRelease);
  }

  /** Answers the file dialog that is opening. */
  void choose(Path path) {
    JFileChooserOperator chooser = new JFileChooserOperator();
    JTextFieldOperator name = new JTextFieldOperator(chooser);
    name.setText(path.toString());
    name.pushKey(KeyEvent.VK_ENTER);
    chooser.waitComponentShowing(false);
  }

  /** Waits for a message in the status bar, and returns the first number in it, or 0. */
  int status(String part) {
    String digits =
        new JLabelOperator(window, part).getText().replaceFirst("^\\D*([\\d,]*).*", "0$1");
    return Integer.parseInt(digits.replace(",", ""));
  }

  List<String> layers() {
    JListOperator list = new JListOperator(window);
    List<String> names = new ArrayList<>();
    new QueueTool()
        .invokeAndWait(
            () ->
                IntStream.range(0, list.getModel().getSize())
                    .forEach(row -> names.add(list.getModel().getElementAt(row).toString())));
    return names;
  }

  /** The viewport's pixels, as they are on the screen. */
  int[] pixels() {
    BufferedImage image = screenshot(viewport);
    return Arrays.stream(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .map(argb -> argb & 0xffffff)
        .toArray();
  }

  long pixelsOf(int rgb) {
    return Arrays.stream(pixels()).filter(pixel -> pixel == rgb).count();
  }

  /** Waits, and leaves a screenshot of the moment in the build folder. */
  void await(String what, BooleanSupplier condition) throws InterruptedException, IOException {
    for (long waited = 0; waited < PATIENCE_MILLIS && !condition.getAsBoolean(); waited += 200) {
      Thread.sleep(200);
    }
    ImageIO.write(
        screenshot(window),
        "png",
        Files.createDirectories(Installed.HOME.resolveSibling("screenshots"))
            .resolve(what.replace(' ', '-') + ".png")
            .toFile());
    assertThat(condition.getAsBoolean()).as(what).isTrue();
  }

  private static BufferedImage screenshot(ComponentOperator part) {
    try {
      return new Robot()
          .createScreenCapture(new Rectangle(part.getLocationOnScreen(), part.getSize()));
    } catch (AWTException e) {
      throw new AssertionError(e);
    }
  }
}
