package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.AWTException;
import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.beans.FeatureDescriptor;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JTextField;
import org.netbeans.jemmy.ComponentChooser;
import org.netbeans.jemmy.JemmyProperties;
import org.netbeans.jemmy.QueueTool;
import org.netbeans.jemmy.TestOut;
import org.netbeans.jemmy.operators.ComponentOperator;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JFileChooserOperator;
import org.netbeans.jemmy.operators.JFrameOperator;
import org.netbeans.jemmy.operators.JLabelOperator;
import org.netbeans.jemmy.operators.JTableOperator;
import org.netbeans.jemmy.operators.JTextFieldOperator;
import org.stipple.scene.TestNeeds;

/**
 * The assembled editor, started in this JVM and worked with real mouse events. A JVM can start it
 * once.
 */
final class Editor {
  private static final long PATIENCE_MILLIS = Long.getLong("stipple.patience", 120_000);

  final JFrameOperator window;
  final ComponentOperator viewport;
  final Hand hand;

  Editor(String... clusters) throws IOException, ReflectiveOperationException, AWTException {
    this(Files.createTempDirectory(Installed.HOME.getParent(), "userdir"), () -> {}, clusters);
  }

  /** {@code first} answers any dialog that it starts with. */
  Editor(Path user, Runnable first, String... clusters)
      throws IOException, ReflectiveOperationException, AWTException {
    TestNeeds.require(!GraphicsEnvironment.isHeadless(), "there is no display");
    System.setProperty("netbeans.home", Installed.HOME.resolve("platform").toString());
    System.setProperty(
        "netbeans.dirs",
        Arrays.stream(clusters)
            .map(cluster -> Installed.HOME.resolve(cluster).toString())
            .collect(Collectors.joining(File.pathSeparator)));
    System.setProperty("netbeans.user", user.toString());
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
    JemmyProperties.setCurrentTimeout("ComponentOperator.WaitStateTimeout", PATIENCE_MILLIS);
    JemmyProperties.setCurrentTimeout("ComponentOperator.WaitComponentTimeout", PATIENCE_MILLIS);
    JemmyProperties.setCurrentTimeout(
        "ComponentOperator.WaitComponentEnabledTimeout", PATIENCE_MILLIS);
    window = new JFrameOperator("Stipple");
    first.run();
    // It is behind the start page, where Jemmy does not look.
    named("Viewport");
    viewport =
        new ComponentOperator(
            within(window.getContentPane())
                .filter(part -> part.getClass().getSimpleName().equals("Viewport"))
                .findFirst()
                .orElseThrow());
    hand = new Hand(viewport.getSource());
  }

  /** One with the splat plugin, on a machine that can draw. */
  static Editor whole() throws Exception {
    String doctor = Installed.run(Installed.stipple("doctor")).successfulOutput();
    TestNeeds.require(doctor.contains("opengl  ok"), "there is no OpenGL: " + doctor);
    return new Editor("stipple", "splats");
  }

  JButtonOperator button(String text) {
    return new JButtonOperator(window, text);
  }

  /** Opens a menu, and finds the item that starts with some words once it can be seen. */
  JMenuItem item(String path) {
    String[] words = path.split("\\|", -1);
    JMenu menu =
        (JMenu)
            new ComponentOperator(
                    window,
                    chooser(part -> part instanceof JMenu one && one.getText().equals(words[0])))
                .getSource();
    // A second click would close it.
    if (!menu.getPopupMenu().isShowing()) {
      hand.drag(Hand.on(menu, 10, 10));
    }
    new ComponentOperator(menu.getPopupMenu()).waitComponentShowing(true);
    return (JMenuItem)
        ComponentOperator.waitComponent(
            menu.getPopupMenu(),
            chooser(part -> part instanceof JMenuItem item && item.getText().startsWith(words[1])));
  }

  void menu(String path) {
    JMenuItem item = item(path);
    new ComponentOperator(item).waitState(chooser(Component::isEnabled));
    hand.drag(Hand.on(item, 30, 10));
  }

  /** Presses keys together. */
  void press(Integer... keys) {
    hand.tap(List.of(keys));
  }

  /** Answers the file dialog that is opening. */
  void choose(Path path) {
    JFileChooserOperator chooser = new JFileChooserOperator();
    JTextFieldOperator name = new JTextFieldOperator(chooser);
    JFileChooser dialog = (JFileChooser) chooser.getSource();
    // One event, since a dialog that is still opening can lose a key or fill the name in again.
    EventQueue.invokeLater(
        () -> {
          ((JTextField) name.getSource()).setText(path.toString());
          dialog.getUI().getDefaultButton(dialog).doClick();
        });
    chooser.waitComponentShowing(false);
  }

  /** Waits for a message in the status bar, and returns the first number in it, or 0. */
  int status(String part) {
    String digits =
        new JLabelOperator(
                window,
                chooser(
                    one ->
                        one instanceof JLabel label
                            && String.valueOf(label.getText()).contains(part)))
            .getText()
            .replaceFirst("^\\D*([\\d,]{0,9}).*", "0$1");
    return Integer.parseInt(digits.replace(",", ""));
  }

  JTableOperator outliner() {
    return new JTableOperator(
        window, chooser(part -> part.getClass().getSimpleName().contains("Outline")));
  }

  List<String> layers() {
    JTableOperator table = outliner();
    return onSwing(
        () ->
            IntStream.range(0, table.getRowCount())
                .mapToObj(row -> String.valueOf(table.getValueAt(row, 0)))
                .toList());
  }

  /** Whether some label in the window has these words now. */
  boolean says(String words) {
    return onSwing(
        () ->
            within(window.getSource())
                .anyMatch(
                    part ->
                        part instanceof JLabel label
                            && label.isShowing()
                            && String.valueOf(label.getText()).contains(words)));
  }

  /** Makes a layer the active one. */
  void activate(String layer) {
    outliner().clickOnCell(layers().indexOf(layer), 0);
  }

  ComponentOperator named(String name) {
    return new ComponentOperator(
        window, chooser(part -> name.equals(part.getName()) && part.isShowing()));
  }

  void open(Path path) {
    button("Open...").push();
    choose(path);
    status("Opened " + path.getFileName());
  }

  /** Exports the active layer, and reads the file. */
  Cloud export(Path file) throws IOException {
    new JButtonOperator(exportDialog(), "Export").push();
    choose(file);
    status(" to " + file);
    return Cloud.read(file);
  }

  JDialogOperator exportDialog() {
    button("Export").push();
    return new JDialogOperator("Export ");
  }

  /** Types a value into a dialog's property sheet, or flips a switch if the value is empty. */
  void set(JDialogOperator dialog, String setting, String value) {
    JTableOperator sheet = new JTableOperator(dialog);
    IntSupplier row =
        () ->
            IntStream.range(0, sheet.getRowCount())
                .filter(
                    at ->
                        sheet.getValueAt(at, 1) instanceof FeatureDescriptor property
                            && property.getName().equals(setting))
                .findFirst()
                .orElse(-1);
    sheet.waitState(chooser(_ -> row.getAsInt() >= 0));
    sheet.clickOnCell(row.getAsInt(), 1);
    if (!value.isEmpty()) {
      // A click is lost if it comes while the dialog is still taking the focus or closing a list.
      for (int tries = 0; tries < 20; tries++) {
        hand.pause();
        if (onSwing(sheet::isEditing)) {
          break;
        }
        sheet.clickOnCell(row.getAsInt(), 1);
      }
      JTextFieldOperator field = new JTextFieldOperator(sheet);
      field.selectAll();
      value.chars().forEach(key -> press(KeyEvent.getExtendedKeyCodeForChar(key)));
    }
  }

  static ComponentChooser chooser(Predicate<Component> test) {
    return new ComponentChooser() {
      @Override
      public boolean checkComponent(Component component) {
        return test.test(component);
      }

      @Override
      public String getDescription() {
        return "a part of the editor";
      }
    };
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

  private static Stream<Component> within(Component part) {
    return Stream.concat(
        Stream.of(part),
        part instanceof Container parent
            ? Arrays.stream(parent.getComponents()).flatMap(Editor::within)
            : Stream.empty());
  }

  private static <T> T onSwing(Supplier<T> look) {
    AtomicReference<T> seen = new AtomicReference<>();
    new QueueTool().invokeAndWait(() -> seen.set(look.get()));
    return seen.get();
  }
}
