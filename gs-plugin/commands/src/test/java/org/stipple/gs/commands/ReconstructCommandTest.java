package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.gs.reconstruct.Toolbox;
import org.stipple.scene.TestNeeds;

class ReconstructCommandTest {
  @TempDir Path folder;

  @AfterEach
  void forgetSettings() {
    System.clearProperty("stipple.tools");
  }

  @Test
  void theDoctorAndTheCommandUseTheSavedTool() throws IOException {
    TestNeeds.require(File.separatorChar == '/', "the stand-in is a shell script");
    Path colmap =
        Files.writeString(
            folder.resolve("my colmap"),
            "#!/bin/sh\necho COLMAP 9.1\n[ \"$1\" = help ] || exit 3\n");
    assertThat(colmap.toFile().setExecutable(true)).isTrue();
    System.setProperty("stipple.tools", folder.resolve("tools.json").toString());
    Toolbox.of(Map.of("colmap", colmap.toString(), "vggt", folder.toString())).save();

    assertThat(new ToolProbe.Colmap().run().facts()).containsEntry("version", "COLMAP 9.1");
    assertThat(new ToolProbe.Vggt().run().summary()).contains("demo_colmap.py is not there");

    Path photos = TestNeeds.shared("scenes/mast3r_art");
    Path output = folder.resolve("capture");
    Run crash = Run.run("reconstruct", photos, "-o", output, "--tool", "colmap", "--quiet");
    assertThat(crash.exit()).isEqualTo(1);
    assertThat(crash.err()).contains("COLMAP failed", colmap + " ended with code 3");
    assertThat(Run.run("reconstruct", photos, "-o", folder).err()).contains("not empty");
    assertThat(Run.run("reconstruct", photos, "-o", output, "--frames", 1).exit()).isEqualTo(2);
    assertThat(output).doesNotExist();
  }
}
