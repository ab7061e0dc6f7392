package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.GraphicsEnvironment;
import java.awt.Robot;
import java.awt.event.KeyEvent;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JComboBoxOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.stipple.scene.TestNeeds;

/**
 * Recover what a killed editor had, save during training, go on after opening, and meet a file that
 * has changed.
 */
class ProjectJobTest {
  @TempDir Path folder;
  private Editor editor;

  @Test
  void workIsNeverLost() throws Exception {
    Path project = folder.resolve("work.stipple");
    Installed.run(
            Installed.stipple(
                "convert",
                Files.writeString(folder.resolve("cloud.obj"), "v 0 0 0\nv 1 1 1\n"),
                project))
        .successfulOutput();
    byte[] saved = Files.readAllBytes(project);
    Path user = Files.createTempDirectory(Installed.HOME.getParent(), "userdir");
    editAndBeKilled(project, user);
    assertThat(project).hasBinaryContent(saved);

    editor = new Editor(user, () -> answer("Recover", "Recover"), "stipple", "splats");
    editor.status("Recovered");
    editor.await(
        "project 1 recovered",
        () ->
            editor.layers().equals(List.of("cloud.obj", "cloud.obj copy"))
                && title().equals("work.stipple* - Stipple"));
    editor.menu("File|Revert");
    answer("Revert", "Revert");
    editor.await(
        "project 2 reverted",
        () ->
            editor.layers().size() == 1
                && title().equals("work.stipple - Stipple")
                && user.resolve("recovery").toFile().list().length == 0);

    saveDuringTraining(project);
    editor.menu("File|New");
    answer("Unsaved Changes", "Discard");
    editor.await("project 4 new", () -> editor.layers().isEmpty() && title().equals("Stipple"));
    editor.open(project);
    editor.await("project 5 opened", () -> editor.layers().contains("Splats"));
    editor.menu("Splats|Continue");
    editor.status("after 200 steps");

    Files.write(project, saved);
    editor.button("Save").push();
    answer("Save", "Overwrite");
    editor.await("project 6 saved again", () -> title().equals("work.stipple - Stipple"));
    assertThat(Installed.run(Installed.stipple("fit", "--resume", project, "-o", project)).err())
        .contains("has had 200 steps");
  }

  private void saveDuringTraining(Path project) throws Exception {
    editor.menu("File|Open the Demo");
    editor.status("Opened demo");
    editor.button("Train").push();
    JDialogOperator dialog = new JDialogOperator("Train");
    new JComboBoxOperator(dialog, 2).selectItem(2);
    editor.set(dialog, "steps", "200");
    new JButtonOperator(dialog, "Train").push();
    editor.status(" left");
    long before = Files.size(project);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_S);
    editor.await("project 3 saved in training", () -> project.toFile().length() > before);

    // A save that comes as the run is ending must have that run too.
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_PERIOD);
    long during = project.toFile().lastModified();
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_S);
    editor.await(
        "project 3 saved on pause",
        () -> project.toFile().lastModified() > during && editor.says("paused"));
    editor.menu("Layer|Duplicate");
    editor.await("project 3 changed", () -> title().contains("*"));
  }

  /** The real launcher, in a process of its own. */
  private static void editAndBeKilled(Path project, Path user) throws Exception {
    TestNeeds.require(!GraphicsEnvironment.isHeadless(), "there is no display");
    Process first =
        new ProcessBuilder(
                Installed.HOME.resolve("launcher/stipple").toString(),
                "--jdkhome",
                System.getProperty("java.home"),
                "--userdir",
                user.toString(),
                "--cachedir",
                user.resolve("cache").toString(),
                "--open-encoded",
                URLEncoder.encode(project.toString(), StandardCharsets.UTF_8))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      Robot robot = new Robot();
      // Nothing tells when it is ready, so the key is pressed until it has had its effect.
      for (int wait = 0; wait < 1200 && !hasRecovery(user); wait++) {
        if (wait % 100 == 60) {
          List.of(KeyEvent.VK_CONTROL, KeyEvent.VK_D).forEach(robot::keyPress);
          List.of(KeyEvent.VK_D, KeyEvent.VK_CONTROL).forEach(robot::keyRelease);
        }
        Thread.sleep(100);
      }
    } finally {
      for (ProcessHandle process :
          Stream.concat(first.descendants(), Stream.of(first.toHandle())).toList().reversed()) {
        process.destroyForcibly();
        // Until it has gone, it holds the lock on its settings.
        var _ = process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
      }
    }
    assertThat(hasRecovery(user)).isTrue();
  }

  private static boolean hasRecovery(Path user) {
    return Stream.ofNullable(user.resolve("recovery").toFile().list())
        .flatMap(Arrays::stream)
        .anyMatch(name -> name.endsWith(".json"));
  }

  private String title() {
    return editor.window.getTitle();
  }

  private static void answer(String dialog, String button) {
    JDialogOperator question = new JDialogOperator(dialog);
    new JButtonOperator(question, button).push();
    question.waitClosed();
  }
}
