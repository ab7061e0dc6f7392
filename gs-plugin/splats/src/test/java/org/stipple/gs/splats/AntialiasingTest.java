package org.stipple.gs.splats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Writers;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;

class AntialiasingTest {
  @TempDir Path folder;

  private SplatLayer read(String comment) throws IOException {
    List<String> names = SplatLayer.columnNames(0);
    Path file =
        Files.writeString(
            folder.resolve("in.ply"),
            "ply\nformat ascii 1.0\ncomment "
                + comment
                + "\nelement vertex 1\n"
                + names.stream()
                    .map(name -> "property float " + name + "\n")
                    .collect(Collectors.joining())
                + "end_header\n0 0 5 0 0 0 9 -4 -4 -4 1 0 0 0\n");
    return read(file);
  }

  private static SplatLayer read(Path file) {
    return (SplatLayer) Formats.read(file, Progress.NONE).group().items().getFirst().layer();
  }

  @ParameterizedTest
  @CsvSource({"SplatRenderMode: mip, 0.1", "postshot.anti_aliasing=1, 0.3"})
  void theMarkIsReadAndWrittenAsAComment(String comment, float variance) throws IOException {
    SplatLayer splats = read(comment);
    Writers.write(splats, folder.resolve("out.ply"), Progress.NONE);

    assertThat(splats.table().column(Antialiasing.COLUMN).toFloats()).containsExactly(variance);
    assertThat(Files.readString(folder.resolve("out.ply"), StandardCharsets.ISO_8859_1))
        .contains("comment " + comment)
        .doesNotContain("float antialiasing");
  }

  @Test
  void aMergeKeepsEachSplatsOwnMark() throws IOException {
    SplatLayer both = read("SplatRenderMode: default").joined(read("postshot.anti_aliasing=1"));

    assertThat(Writers.write(both, folder.resolve("out.ply"), Progress.NONE))
        .singleElement()
        .asString()
        .contains("Only some");
    float[] logits =
        Antialiasing.fadedOpacities(
                read(folder.resolve("out.ply")),
                new Camera(9, 9, 150, 150, 4, 4, Pose.at(new Quaterniond(), new Vector3d())))
            .orElseThrow();
    double variance = Math.pow(30 * Math.exp(-4), 2);
    assertThat(logits)
        .containsExactly(
            new float[] {9, SplatLayer.logit(variance / (variance + 0.3))}, within(1e-3f));
  }
}
