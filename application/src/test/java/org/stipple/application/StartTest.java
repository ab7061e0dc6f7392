package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the stipple command does before and around a command. */
class StartTest {
  @TempDir Path home;
  private Path cloud;

  @BeforeEach
  void writeCloud() throws IOException {
    cloud = Files.writeString(home.resolve("cloud.xyz"), "0 0 0\n1 2 3\n");
  }

  private ProcessBuilder stipple(String javaOptions, Object... arguments) {
    ProcessBuilder builder = Installed.stipple(arguments);
    builder.environment().put("HOME", home.toString());
    builder.environment().put("STIPPLE_JAVA_OPTIONS", javaOptions);
    return builder;
  }

  private String loadedClasses() throws IOException, InterruptedException {
    return Installed.run(stipple("-Xlog:class+load", "info", cloud)).successfulOutput();
  }

  @Test
  void classesComeFromTheCacheUntilAJarChanges() throws IOException, InterruptedException {
    assertThat(loadedClasses())
        .contains("org.stipple.cli.InfoCommand source: shared objects file")
        .contains("picocli.CommandLine source: shared objects file");

    Path jar = Installed.HOME.resolve("stipple/modules/org-stipple-cli.jar");
    FileTime built = Files.getLastModifiedTime(jar);
    try {
      Files.setLastModifiedTime(jar, FileTime.fromMillis(built.toMillis() - 1000));
      assertThat(loadedClasses()).contains("org.stipple.cli.InfoCommand source: file:");
    } finally {
      Files.setLastModifiedTime(jar, built);
    }
  }

  @Test
  void aUsersOwnHeapAndCollectorAreTakenInSilence() throws IOException, InterruptedException {
    Installed.Run usual = Installed.run(stipple("", "info", cloud));
    assertThat(usual.successfulOutput()).contains("points");
    assertThat(usual.err()).isEmpty();
    assertThat(Installed.run(stipple("-Xmx64m", "info", cloud))).isEqualTo(usual);
    assertThat(Installed.run(stipple("-XX:+UseZGC", "info", cloud))).isEqualTo(usual);
  }

  @Test
  void bashCompletesThePluginsOptions() throws IOException, InterruptedException {
    String script =
        """
        eval "$("$0" completion)"
        COMP_LINE='stipple fit --reci' COMP_WORDS=(stipple fit --reci) COMP_CWORD=2
        _complete_stipple
        echo "${COMPREPLY[@]}"
        """;
    ProcessBuilder bash =
        Installed.command("bash", "-c", script, Installed.stipple().command().getFirst());
    assertThat(Installed.run(bash).successfulOutput()).isEqualTo("--recipe");
  }

  @Test
  void withNoOpenGlTheDoctorSaysWhyAndCommandsWork() throws IOException, InterruptedException {
    String none = "-Dorg.lwjgl.egl.libname=absent -Dorg.lwjgl.opengl.libname=absent";
    ProcessBuilder doctor = stipple(none, "doctor");
    // With a display, GLFW still gives a context.
    doctor.environment().put("DISPLAY", System.getenv().getOrDefault("DISPLAY", ""));
    assertThat(Installed.run(doctor).successfulOutput())
        .contains("opengl  no   OpenGL 4.1 is not available");
    Path copy = home.resolve("copy.ply");
    Installed.run(stipple(none, "convert", cloud, copy)).successfulOutput();
    assertThat(Cloud.read(copy).column("z")).containsExactly(0, 3);
  }
}
