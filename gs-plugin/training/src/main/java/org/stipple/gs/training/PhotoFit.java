package org.stipple.gs.training;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.stipple.formats.Note;
import org.stipple.scene.Percentiles;

/**
 * How one training photo came out.
 *
 * @param psnr of the splats from its refined camera, in dB
 * @param turn how far that camera turned from the capture's, in degrees
 * @param shift how far it moved, as a share of the cameras' distance from the scene
 * @param zoom the factor on its focal length
 * @param overlap the share of it that another photo shows at the same place and in the same colour
 */
public record PhotoFit(
    String name, double psnr, double turn, double shift, double zoom, double overlap) {
  private static final double LEAST_OVERLAP = 0.25;

  /** In dB: a photo fits badly if it lags this far behind the median photo, within these bounds. */
  private static final double LAG = 6;

  private static final double LEAST_PSNR = 15;
  private static final double GOOD_PSNR = 25;
  private static final double MOST_TURN = 3;
  private static final double MOST_SHIFT = 0.05;

  /** One warning for each photo that seems to harm the fit. */
  public static List<Note> warnings(List<PhotoFit> photos) {
    double median = Percentiles.of(photos.size(), k -> photos.get(k).psnr(), 0.5);
    return photos.stream()
        .flatMap(
            photo ->
                photo
                    .trouble(median)
                    .map(trouble -> Note.warning(photo.name + " " + trouble))
                    .stream())
        .toList();
  }

  private Optional<String> trouble(double median) {
    if (overlap < LEAST_OVERLAP) {
      return said(
          "hardly overlaps the other photos: they bear out %.0f%% of it, so its depth is mostly a guess",
          100 * overlap);
    }
    if (psnr < Math.clamp(median - LAG, LEAST_PSNR, GOOD_PSNR)) {
      return said("does not fit: %.1f dB, where the median photo has %.1f dB", psnr, median);
    }
    if (turn > MOST_TURN || shift > MOST_SHIFT) {
      return said(
          "did not fit its camera, which turned %.1f degrees and moved %.1f%% of its distance",
          turn, 100 * shift);
    }
    return Optional.empty();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a new dependency.
  private static Optional<String> said(String format, Object... values) {
    return Optional.of(String.format(Locale.ROOT, format, values));
  }
}
