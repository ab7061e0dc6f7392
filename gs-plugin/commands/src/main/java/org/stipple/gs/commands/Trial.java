package org.stipple.gs.commands;

/**
 * One finished run of an experiment, as its file holds it.
 *
 * @param order its place among the runs of its folder
 * @param setup all that decides its result; a run is repeated when this has changed
 * @param seconds of the whole fit, without reading the capture or scoring
 */
public record Trial(
    String scene,
    int views,
    String recipe,
    long seed,
    int order,
    String setup,
    int steps,
    double alignedPsnr,
    double alignedSsim,
    double psnr,
    double ssim,
    int splats,
    double seconds) {}
