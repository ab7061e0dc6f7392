package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.JemmyProperties;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JFileChooserOperator;
import org.netbeans.jemmy.operators.JTabbedPaneOperator;

/** The splat plugin's NBMs go through Tools, Plugins into a host that lacks them. */
class PluginInstallTest {
  @TempDir Path folder;
  private Path home;

  @Test
  void theCommandLineFindsWhatTheWindowInstalled() throws Exception {
    // The editor in this JVM goes on writing there after the test.
    home = Files.createTempDirectory(Installed.HOME.getParent(), "home");
    Path user = Files.createDirectories(home.resolve(".stipple/0.1"));
    Editor editor = new Editor(user, () -> {}, "stipple");
    Path command = hostAlone();
    Path capture = capture();
    Path splats = folder.resolve("splats.ply");
    Object[] fit = {
      command, "fit", capture, "--recipe", "instantsplat", "--steps", 2, "-o", splats
    };
    assertThat(run(fit).exit()).isEqualTo(2);

    install(editor);
    // The launcher unpacks what is waiting before it starts, or finds, an editor.
    run(command, "open").successfulOutput();

    assertThat(user.resolve("modules/org-stipple-ui.jar")).exists();
    run(fit).successfulOutput();
    assertThat(run(command, "info", splats).successfulOutput()).containsPattern("kind +splats");
  }

  private static void install(Editor editor) throws IOException {
    editor.menu("Tools|Plugins");
    JemmyProperties.setCurrentDispatchingModel(JemmyProperties.QUEUE_MODEL_MASK);
    JDialogOperator plugins = new JDialogOperator("Plugins");
    JTabbedPaneOperator tabs = new JTabbedPaneOperator(plugins);
    tabs.setSelectedIndex(tabs.findPage("Downloaded"));
    press(plugins, "Add Plugins");
    JFileChooserOperator chooser = new JFileChooserOperator();
    chooser.setSelectedFiles(modules());
    chooser.approveSelection();
    press(plugins, "Install");
    JDialogOperator wizard = new JDialogOperator("Plugin Installer");
    press(wizard, "Next");
    press(wizard, "I accept");
    press(wizard, "Install");
    press(new JDialogOperator("Validation Warning"), "Continue");
    press(wizard, "Restart Later");
    press(wizard, "Finish");
    wizard.waitComponentShowing(false);
  }

  /** The wizard replaces its pages while it works, and some buttons open a modal dialog. */
  private static void press(JDialogOperator dialog, String text) {
    AbstractButton button =
        (AbstractButton)
            dialog.waitSubComponent(
                Editor.chooser(
                    part ->
                        part instanceof AbstractButton one
                            && one.isShowing()
                            && one.isEnabled()
                            && String.valueOf(one.getText()).startsWith(text)));
    SwingUtilities.invokeLater(button::doClick);
  }

  /** In one folder, as a user gets them. */
  private static File[] modules() throws IOException {
    Path copies = Files.createTempDirectory(Installed.HOME.getParent(), "modules");
    try (Stream<Path> files =
        Files.find(Installed.CHECKOUT, 4, (file, _) -> file.toString().endsWith(".nbm"))) {
      for (Path file : files.toList()) {
        Path part = Installed.CHECKOUT.relativize(file);
        if (part.startsWith("gs-plugin") || part.startsWith("kernels")) {
          Files.copy(file, copies.resolve(file.getFileName()));
        }
      }
    }
    return copies.toFile().listFiles();
  }

  /** The command of a copy of the application with no splats. */
  private Path hostAlone() throws IOException {
    Path host = Files.createDirectory(folder.resolve("a host"));
    copy(Installed.HOME.resolve("bin"), host.resolve("bin"));
    copy(Installed.HOME.resolve("launcher"), host.resolve("launcher"));
    for (String part : new String[] {"etc", "platform", "stipple"}) {
      Files.createSymbolicLink(host.resolve(part), Installed.HOME.resolve(part));
    }
    return host.resolve("bin/stipple");
  }

  private Path capture() throws IOException {
    Path capture = folder.resolve("capture");
    copy(Installed.HOME.resolve("launcher/rehearsal/capture"), capture);
    Files.writeString(
        capture.resolve("sparse/0/points3D.txt"),
        IntStream.range(0, 100)
            .mapToObj(n -> n + " 0." + n % 10 + " 0." + n / 10 + " 0.5 90 90 90 0\n")
            .collect(Collectors.joining()));
    return capture;
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }

  private Installed.Run run(Object... words) throws IOException, InterruptedException {
    ProcessBuilder builder = Installed.command(words);
    builder.environment().put("HOME", home.toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("DISPLAY", System.getenv("DISPLAY"));
    return Installed.run(builder);
  }
}
