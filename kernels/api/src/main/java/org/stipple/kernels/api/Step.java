package org.stipple.kernels.api;

/**
 * Everything that the host decides about one training step.
 *
 * <p>The loss is {@code (1 - ssimWeight) L1 + ssimWeight (1 - SSIM)}, with SSIM's window padded by
 * zeros. Where the view has a depth, it gains {@code depthWeight} times the mean over the pixels of
 * {@code weight |depth - coverage z|}.
 *
 * @param number counts from 1, for Adam's bias correction
 * @param shDegree the highest degree that is drawn and trained
 * @param filter whether positions go through the Kalman filter
 * @param processNoise the filter's q
 */
public record Step(
    int number,
    int view,
    int shDegree,
    float ssimWeight,
    float depthWeight,
    Rates rates,
    boolean filter,
    float processNoise,
    Hindrance hindrance) {
  public static final float BETA1 = 0.9f;
  public static final float BETA2 = 0.999f;
  public static final float EPSILON = 1e-15f;

  /** Adam's bias correction for the moment that decays by {@code beta}. */
  public float correction(float beta) {
    return (float) (1 / (1 - StrictMath.pow(beta, number)));
  }

  /**
   * Adam's learning rates. {@code colour} is for degree 0, {@code harmonics} for the higher ones.
   */
  public record Rates(
      float position,
      float scale,
      float rotation,
      float opacity,
      float colour,
      float harmonics,
      float pose,
      float exposure) {}

  /**
   * What keeps a fit from learning its few photos by heart.
   *
   * @param background the colour behind the splats, as {@code 0xRRGGBB}
   * @param dropout the share of splats that is left out, by {@link Splatting#drops}. The others'
   *     opacity is divided by the share that is left
   * @param key chooses those splats
   * @param decay is taken from the opacity logit of each splat that was drawn
   * @param largest limits a drawn splat's axes, as a share of its distance from the camera. The log
   *     scale of one that is {@code r} times too long loses {@code 2 (r - 1) / (r + 1)}. 0 is no
   *     limit
   */
  public record Hindrance(int background, float dropout, int key, float decay, float largest) {
    public static final Hindrance NONE = new Hindrance(0, 0, 0, 0, 0);
  }
}
