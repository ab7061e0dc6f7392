package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;

/** The editor with the splat plugin's modules left out. */
class HostAloneTest {
  @TempDir Path folder;

  @Test
  void aCloudIsOpenedAndExported() throws Exception {
    Editor editor = new Editor("stipple");
    Path cloud =
        Files.writeString(
            folder.resolve("<html><b>x.ply"),
            "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n1 1 1\n");

    editor.button("Open").push();
    editor.choose(cloud);
    editor.await("host alone", () -> editor.layers().equals(List.of("<html><b>x.ply")));
    editor.button("Export").push();
    editor.choose(folder.resolve("copy.ply"));

    assertThat(editor.status("Exported")).isEqualTo(2);
    assertThat(folder.resolve("copy.ply"))
        .content(StandardCharsets.ISO_8859_1)
        .contains("element vertex 2");
    assertThat(JButtonOperator.findJButton(editor.window.getContentPane(), "Train", false, true))
        .isNull();
  }
}
