package org.stipple.gs.reconstruct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.formats.Pictures;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

class SourceTest {
  @TempDir Path folder;

  private Path touch(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).resolveSibling(""));
    return Files.writeString(folder.resolve(name), "");
  }

  private void refused(String... words) {
    assertThatThrownBy(() -> Source.of(List.of(folder)))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void aFolderGivesItsPhotosOrSaysWhatToDo() throws IOException {
    refused("no JPEG", "at least 2");
    Path first = touch("a.JPG");
    touch("._a.JPG");
    touch("Thumbs.db");
    refused("one photo is not enough");
    Path video = touch("a.MOV");
    assertThat(Source.of(List.of(folder)).files()).containsExactly(video);
    touch("b.HEIC");
    refused("b.HEIC", "heif-convert");
    Path second = Files.writeString(folder.resolve("b.jpg"), "\0\0\0\030ftypheic");
    refused("b.jpg", "HEIC photos");
    touch("b.jpg");
    assertThat(Source.of(List.of(folder)).files()).containsExactly(first, second);
  }

  @Test
  void photosAreBareUntilCamerasLieBesideThem() throws IOException {
    assertThat(Source.isBare(List.of(folder))).isFalse();
    assertThat(Source.isBare(List.of(touch("images/a.jpg"), touch("images/b.mp4")))).isTrue();
    assertThat(Source.isBare(List.of(folder))).isTrue();
    assertThat(Source.isBare(List.of(folder, touch("transforms.json")))).isFalse();
    assertThat(Source.isBare(List.of(folder))).isFalse();
  }

  @Test
  void aDamagedPhotoIsNamedBeforeAnyToolRuns() throws IOException {
    Bench bench = new Bench(folder);
    bench.copy("tnt_family", "a.jpg", "b.jpg", "c.jpg");
    Path cut = bench.photos().resolve("b.jpg");
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 50_000));
    bench.fails(
        new Installation(Tool.COLMAP, List.of("absent")),
        cut + ": ",
        "cut off",
        "Replace this photo");
  }

  @Test
  void photosOfOneNameStayApart() throws IOException {
    List<Path> photos =
        Stream.of("left/a.png", "right/A.png", "right/a.jpg").map(folder::resolve).toList();
    photos.forEach(photo -> Pictures.write(new Picture(8, 8, new int[64]), photo));
    assertThat(Shot.copy(photos, folder.resolve("work"), Progress.NONE))
        .extracting(Shot::name)
        .containsExactly("a.png", "A-2.png", "a-3.jpg");
  }
}
