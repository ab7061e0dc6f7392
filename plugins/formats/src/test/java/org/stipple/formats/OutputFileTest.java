package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
    Path target = Files.writeString(folder.resolve("out.ply"), "old");
    assertThatThrownBy(
            () ->
                OutputFile.write(
                    target,
                    out -> {
                      out.write(new byte[100_000]);
                      throw new IOException("No space left on device");
                    }))
        .hasMessage(target + ": No space left on device");

    assertThat(target).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.ply");
  }

  @Test
  void foldersAreMadeAndAFileInTheWayIsNamed() {
    Path target = folder.resolve("a/b/out.ply");
    OutputFile.write(target, out -> out.write('x'));
    assertThat(target).hasContent("x");
    assertThatThrownBy(() -> OutputFile.check(target.resolve("deeper.ply")))
        .hasMessageEndingWith("out.ply is not a folder");
    assertThatThrownBy(() -> OutputFile.check(folder)).hasMessageEndingWith("is a folder");
  }
}
