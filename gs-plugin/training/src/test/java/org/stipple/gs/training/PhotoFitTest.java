package org.stipple.gs.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Note;

class PhotoFitTest {
  @ParameterizedTest
  @CsvSource({
    "35, 26, 0, 0, 0.9, ''",
    "24, 19, 2, 0.04, 0.3, ''",
    "30, 23, 0, 0, 0.9, does not fit",
    "16, 14, 0, 0, 0.9, does not fit",
    "30, 30, 4, 0, 0.9, turned 4.0 degrees",
    "30, 30, 0, 0.07, 0.9, moved 7.0%",
    "30, 30, 0, 0, 0.1, hardly overlaps"
  })
  void onlyAPhotoInTroubleIsNamed(
      double others, double psnr, double turn, double shift, double overlap, String words) {
    PhotoFit good = new PhotoFit("good.jpg", others, 0, 0, 1, 1);
    List<Note> warnings =
        PhotoFit.warnings(
            List.of(good, new PhotoFit("100%.jpg", psnr, turn, shift, 1, overlap), good));
    assertThat(warnings)
        .hasSize(words.isEmpty() ? 0 : 1)
        .allMatch(note -> note.text().startsWith("100%.jpg ") && note.text().contains(words));
  }
}
